package landfall;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentedApiTest {
    /// The packages are part of the API, so they are spelled out here.
    private static final String SOURCE_TEMPLATE = """
            import landfall.base.CancelSignal;
            import landfall.base.DataFolder;
            import landfall.base.LandfallException;
            import landfall.base.ProgressListener;
            import landfall.db.duckdb.DuckDbFile;
            import landfall.merge.Plan;
            import landfall.spec.*;
            import landfall.storage.DataFile;
            import landfall.task.*;

            class Example {
                void run(java.util.List<ColumnSpec> columns) {
                    EXAMPLE
                    ProcessDataFile task = new ProcessDataFile(folder);
                    ImportRequest other = ImportRequest.of(request.file(), request.database()).columns(columns).build();
                    Review review = task.prepare(other, ProgressListener.NONE, new CancelSignal());
                    java.util.Optional<Plan> plan = review.plan();
                    DataFileSpec spec = review.spec();
                    java.util.List<String> notices = result.notices();
                    try {
                        MergeOutcome outcome = task.apply(review, java.util.Set.of(), ProgressListener.NONE, new CancelSignal());
                    } catch (LandfallException e) {
                        LandfallException.Kind kind = e.kind();
                    }
                }
            }
            """;

    @Test
    void compilesExampleOfManual(@TempDir Path directory) throws IOException {
        String example = Files.readString(Path.of("docs/architecture.md"))
                .split("```java", -1)[1]
                .split("```", -1)[0];
        Path source = Files.writeString(directory.resolve("Example.java"), SOURCE_TEMPLATE.replace("EXAMPLE", example));
        ByteArrayOutputStream diagnostics = new ByteArrayOutputStream();

        int exitCode = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        diagnostics,
                        diagnostics,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());

        assertThat(exitCode).as(diagnostics.toString(UTF_8)).isZero();
    }
}
