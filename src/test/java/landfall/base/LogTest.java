package landfall.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;

class LogTest extends AbstractWorkspaceTest {
    @Test
    void rotatesThroughThreeFiles() throws IOException {
        IntStream.range(0, 10)
                .forEach(i -> Log.write(workspace.dataDirectory, "entry" + i + " " + "x".repeat(400_000)));
        Path logDirectory = workspace.dataDirectory.root().resolve("log");
        assertThat(logDirectory.toFile().list())
                .containsExactlyInAnyOrder("landfall.0.log", "landfall.1.log", "landfall.2.log");
        assertThat(Files.readString(logDirectory.resolve("landfall.0.log"))).contains("entry9");
        assertThat(Files.readString(logDirectory.resolve("landfall.2.log")).substring(0, 50))
                .contains("entry3");
    }

    @Test
    void omitsCellValues() {
        workspace
                .runCli("import", workspace.writeFile("a.csv", "ID,Name", "1,Quimby"), "--table", "T")
                .assertSuccess();
        workspace
                .runCli("import", workspace.writeFile("b.csv", "ID,Name", "Quimby,x"), "--table", "T")
                .assertExitCode(1, "Quimby");
        Log.writeUnexpectedError(
                workspace.dataDirectory, new IllegalStateException("Quimby", new IOException("Quimby")));
        assertThat(workspace.dataDirectory.root().resolve("log/landfall.0.log"))
                .content()
                .contains("Merged", "Refused", "java.io.IOException")
                .doesNotContain("Quimby");
    }
}
