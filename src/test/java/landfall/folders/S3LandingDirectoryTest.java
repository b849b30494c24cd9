package landfall.folders;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import landfall.testing.S3Server;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class S3LandingDirectoryTest extends LandingDirectoryContract {
    private final S3Server server = S3Server.getInstance();
    private final String bucket = server.createBucket();

    @Override
    String getLocation() {
        return "s3://" + bucket + "/in box";
    }

    @Override
    void putFile(String fileName, byte[] bytes) {
        server.putObject(bucket, "in box/" + fileName, bytes);
    }

    @Override
    List<String> listFilePaths() {
        return server.listKeys(bucket).stream()
                .map(key -> key.substring("in box/".length()))
                .toList();
    }

    @Test
    void findsFileBeyondFirstListingPage() {
        for (int i = 0; i < 1100; i++) {
            putFile("image" + i + ".png", "");
        }
        putFile("z+ü %41.csv", ONE_ROW_CSV);

        runCollect("--suffix", ".csv").assertSuccess();

        assertThat(readTargetRows()).containsExactly("1|a");
        assertThat(server.requests).anyMatch(request -> request.contains("continuation-token="));
    }

    @Test
    void skipsDownloadOfKeptObject() {
        putFile("a.csv", ONE_ROW_CSV);
        runCollect("--after", "keep").assertSuccess();
        server.requests.clear();

        runCollect("--after", "keep").assertExitCode(0, "already imported");

        assertThat(server.requests).noneMatch(request -> request.contains("a.csv"));
    }

    @Test
    void usesProfileOfLandingDirectory() {
        putFile("a.csv", ONE_ROW_CSV);
        runCollect("--profile", "wrong-secret").assertExitCode(3, "the secret key is wrong");
        runCollect("--profile", "right", "--archive", workspace.root.resolve("done"))
                .assertSuccess();
        assertThat(listNormalizedPaths()).isEmpty();
        assertThat(workspace.root.resolve("done")).isDirectoryContaining("glob:**/a_*.csv");
    }
}
