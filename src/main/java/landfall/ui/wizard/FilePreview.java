package landfall.ui.wizard;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.IntStream;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.ProgressMonitor;
import landfall.read.TableFile;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.ColumnNames;
import landfall.spec.DataFileSpec;
import landfall.storage.DataFile;
import landfall.task.PreviewDataFile;
import org.jspecify.annotations.Nullable;

/// The first lines of a file, parsed with its format.
record FilePreview(
        TableFile file, List<String> columnNames, List<PreviewDataFile.PreviewRow> lines, List<Notice> notices) {
    private static final int MAX_ROWS = 200;

    /// Opens `file` and reads its first `MAX_ROWS` rows. Blocks on I/O, so call it on a background thread.
    static FilePreview of(DataFile file, Answers answers, @Nullable DataFileSpec spec, ProgressMonitor monitor) {
        TableFile tableFile = TableFile.open(file, answers, spec);
        List<PreviewDataFile.PreviewRow> lines = new ArrayList<>();
        List<Notice> notices = PreviewDataFile.run(
                tableFile,
                MAX_ROWS,
                line -> {
                    if (lines.size() < 2 * MAX_ROWS) {
                        lines.add(line);
                    }
                },
                monitor.cancelSignal());
        return new FilePreview(tableFile, ColumnNames.fromHeaders(tableFile.listColumnHeaders()), lines, notices);
    }

    /// Scans the whole file. Blocks on I/O, so call it on a background thread.
    FileScan scanFile(ProgressMonitor monitor) {
        return FileScan.of(file, EnumSet.allOf(FileScan.Option.class), monitor);
    }

    /// Returns the first lines as raw text with line numbers. Fixed-width and single-column text gets a ruler, from
    /// which the user can read the column boundaries.
    String formatRawText() {
        TreeMap<Long, String> textByLineNumber = new TreeMap<>();
        lines.stream().limit(100).forEach(line -> textByLineNumber.put(line.lineNumber(), line.rawText()));
        if (file.getFormat().hasHeader()) {
            textByLineNumber.put(file.getHeaderLine(), file.getRawHeader());
        }
        String ruler = IntStream.rangeClosed(1, 20)
                .mapToObj(tickIndex ->
                        String.format(Locale.ROOT, "%10d", tickIndex * 10).replace(' ', '·'))
                .collect(joining());
        return (file.getFormat().isFixedWidth() || file.getColumnCount() == 1 ? " ".repeat(6) + ruler + "\n" : "")
                + textByLineNumber.entrySet().stream()
                        .map(line -> String.format(
                                Locale.ROOT,
                                "%4d  %s",
                                line.getKey(),
                                MessageFormatter.toSingleLine(line.getValue(), 500)))
                        .collect(joining("\n"));
    }
}
