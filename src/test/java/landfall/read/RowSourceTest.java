package landfall.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.Progress;
import landfall.base.ProgressMonitor;
import landfall.load.FieldMapping;
import landfall.load.FileBatchSource;
import landfall.load.InvalidRowWriter;
import landfall.load.InvalidRows;
import landfall.read.text.TextFormat;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.storage.DataFile;
import landfall.storage.DecompressedFile;
import landfall.task.PreviewDataFile;
import landfall.testing.AbstractWorkspaceTest;
import landfall.value.Batch;
import org.junit.jupiter.api.Test;

class RowSourceTest extends AbstractWorkspaceTest {
    /// Decorates `delegate` with a last column that holds each row's line number times 7.
    private record AddedColumnSource(RowSource delegate) implements RowSource {
        @Override
        public List<String> listColumnHeaders() {
            return Stream.concat(delegate.listColumnHeaders().stream(), Stream.of("ID"))
                    .toList();
        }

        @Override
        public RowSource withRowLimit(int rowLimit) {
            return new AddedColumnSource(delegate.withRowLimit(rowLimit));
        }

        @Override
        public TableFile getTableFile() {
            return delegate.getTableFile();
        }

        @Override
        public RowReader openReader() {
            RowReader reader = delegate.openReader();
            return new RowReader() {
                @Override
                public RowBlock next() {
                    RowBlock block = reader.next();
                    return block == null
                            ? null
                            : new RowBlock(
                                    block.index(),
                                    block.rows().stream()
                                            .map(AddedColumnSource::addCell)
                                            .toList(),
                                    block.invalidRows(),
                                    block.skippedRows(),
                                    block.fractionRead());
                }

                @Override
                public void stop() {
                    reader.stop();
                }

                @Override
                public ReadStatistics getStatistics() {
                    return reader.getStatistics();
                }

                @Override
                public void close() {
                    reader.close();
                }
            };
        }

        private static Row addCell(Row row) {
            return Row.of(
                    row.getLineNumber(),
                    Stream.concat(row.getCells().stream(), Stream.of(String.valueOf(row.getLineNumber() * 7)))
                            .toArray(String[]::new));
        }
    }

    /// Reads text as if its column names were stored apart from its records.
    private record NamedColumnsFormat(TextFormat delegate) implements InputFormat {
        @Override
        public List<String> getExtensions() {
            return List.of();
        }

        @Override
        public Set<FileFormat.Setting> getOptions() {
            return Set.of();
        }

        @Override
        public boolean matchesContent(byte[] headBytes) {
            return true;
        }

        @Override
        public boolean matchesSavedFormat(FileFormat savedFormat) {
            return true;
        }

        @Override
        public RecordFile open(
                DecompressedFile file, byte[] headBytes, FileFormat requestedFormat, FileFormat savedFormat) {
            RecordFile textFile = delegate.open(file, headBytes, requestedFormat, savedFormat);
            return (RecordFile) Proxy.newProxyInstance(
                    RecordFile.class.getClassLoader(),
                    new Class<?>[] {RecordFile.class},
                    (proxy, method, args) -> switch (method.getName()) {
                        case "findColumnNames" -> Optional.of(List.of("Name", "Amount"));
                        case "withLayout" -> proxy;
                        default -> method.invoke(textFile, args);
                    });
        }
    }

    private static List<List<String>> previewRows(RowSource source) {
        List<List<String>> rows = new ArrayList<>();
        PreviewDataFile.run(
                source,
                100,
                row -> rows.add(row.kind() == PreviewDataFile.Kind.DATA ? row.cells() : List.of()),
                new CancelSignal());
        return rows;
    }

    @Test
    void showsDecoratedRowsToPreviewScanKeyCheckAndLoad() {
        RowSource source = new AddedColumnSource(TableFile.open(
                DataFile.of(workspace.writeFile("t.csv", "Name,Units", "Ann,1", "Ann,1")), FileFormat.DETECT, null));
        ProgressMonitor monitor = ProgressMonitor.createSilent();

        assertThat(previewRows(source)).containsExactly(List.of("Ann", "1", "14"), List.of("Ann", "1", "21"));

        FileScan scan = FileScan.of(source, Set.of(FileScan.Option.KEYS), monitor);
        DataFileSpec spec = scan.proposeSpec("T", Answers.NONE).spec();
        assertThat(spec.keyNames()).containsExactly("ID");
        assertThat(scan.findDuplicates(Map.of(2, spec.requireColumn("ID")), monitor)
                        .count())
                .isZero();

        List<Long> loadedIds = new ArrayList<>();
        try (InvalidRowWriter invalidRowWriter =
                        InvalidRows.of(workspace.dataDirectory, "run").createWriter();
                FileBatchSource batches = new FileBatchSource(
                        source,
                        FieldMapping.of(spec, source),
                        10,
                        false,
                        invalidRowWriter,
                        monitor.beginCountedStage(Progress.Stage.LOADING))) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                for (int rowIndex = 0; rowIndex < batch.size(); rowIndex++) {
                    loadedIds.add(batch.getLong(2, rowIndex));
                }
            }
        }
        assertThat(loadedIds).containsExactly(14L, 21L);
    }

    @Test
    void skipsHeaderAndTrailerDetectionForNamedColumns() {
        Path path = workspace.writeFile("t.csv", "Name,Amount", "Ann,1.50", "Bo,2.25", "Total,3.75");

        TableFile file = TableFile.open(
                DataFile.of(path), FileFormat.DETECT, null, List.of(new NamedColumnsFormat(new TextFormat())));

        assertThat(file.hasHeader()).isTrue();
        assertThat(file.listColumnHeaders()).containsExactly("Name", "Amount");
        assertThat(previewRows(file))
                .containsExactly(
                        List.of("Name", "Amount"),
                        List.of("Ann", "1.50"),
                        List.of("Bo", "2.25"),
                        List.of("Total", "3.75"));
    }
}
