package landfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.Json;
import landfall.spec.ColumnSpec;
import landfall.task.SpecLibrary;
import landfall.testing.AbstractWorkspaceTest;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Imports the input file of each directory in `src/test/resources/cases` through the CLI, and compares the result with
/// its `expected.json`.
class ReadingCasesTest extends AbstractWorkspaceTest {
    static List<Path> listCaseDirectories() throws IOException {
        return listSortedFiles(Path.of("src/test/resources/cases")).stream()
                .filter(Files::isDirectory)
                .toList();
    }

    private static List<Path> listSortedFiles(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listCaseDirectories")
    void importsExpectedTable(Path caseDirectory) throws IOException {
        keepEmbeddedDatabaseOpen();
        Json expected = Json.parse(Files.readString(caseDirectory.resolve("expected.json")));
        Path input = listSortedFiles(caseDirectory).get(1);
        List<String> options = expected.getList("args", String.class);
        TestWorkspace.Output importOutput =
                workspace.runCli(Stream.concat(Stream.of("import", input, "--table", "Sample"), options.stream())
                        .toArray());
        if (expected.getString("outcome").equals("refuses")) {
            assertThat(importOutput.exitCode()).isEqualTo(1);
            assertThat(importOutput.stderr().toLowerCase(Locale.ROOT))
                    .contains(expected.getList("mentions", String.class));
            return;
        }
        importOutput.assertSuccess();
        List<ColumnSpec> columns = new SpecLibrary(workspace.getEmbeddedDatabase())
                .getActiveVersion("Sample")
                .spec()
                .columns();
        List<Map<?, ?>> expectedColumns = expected.getList("columns", Object.class).stream()
                .<Map<?, ?>>map(column -> (Map<?, ?>) column)
                .toList();
        assertThat(columns).hasSameSizeAs(expectedColumns);
        for (int i = 0; i < columns.size(); i++) {
            Object expectedType = expectedColumns.get(i).get("type");
            assertThat(columns.get(i).type().toString())
                    .isIn(expectedType instanceof List<?> allowedTypes ? allowedTypes : List.of(expectedType));
            assertThat(expectedColumns.get(i).get("name"))
                    .isIn(null, columns.get(i).name());
        }
        Json table =
                workspace.runCli("export", "SourceSample", "--format", "json").parseJson();
        assertThat(normalizeRows(table, columns)).containsExactlyInAnyOrderElementsOf(normalizeRows(expected, columns));
    }

    private static List<String> normalizeRows(Json table, List<ColumnSpec> columns) {
        return table.getList("rows", Object.class).stream()
                .map(row -> Json.serialize(IntStream.range(0, columns.size())
                        .mapToObj(i -> {
                            String text = (String) ((List<?>) row).get(i);
                            return text != null && columns.get(i).type().isDecimal()
                                    ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                                    : text;
                        })
                        .toList()))
                .toList();
    }
}
