package landfall.task;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.ParallelTasks;
import landfall.base.Progress;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Run;
import landfall.load.FieldMapping;
import landfall.load.FileBatchSource;
import landfall.load.InvalidRowWriter;
import landfall.load.InvalidRows;
import landfall.read.RowSource;
import landfall.read.TableFile;
import landfall.scan.DuplicateKeySummary;
import landfall.scan.FileScan;
import landfall.scan.Proposal;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.Question;
import landfall.spec.SpecDiff;
import landfall.storage.DataFile;

/// Validates a file against a spec without loading it, and reports schema drift and invalid rows.
public final class CheckDataFile {
    /// The result of validating one file.
    ///
    /// @param drift the changes that the spec would need to accept the file
    /// @param problems other errors that would stop an import: a missing column, a conflicting format, duplicate
    ///     keys
    /// @param invalidRows stored on disk until the caller deletes them
    public record Result(
            long rowCount,
            long invalidRowCount,
            List<SpecDiff.Change> drift,
            List<String> problems,
            List<Notice> notices,
            InvalidRows invalidRows) {
        public boolean isClean() {
            return invalidRowCount == 0 && drift.isEmpty() && problems.isEmpty();
        }

        public String formatSummary() {
            return isClean()
                    ? "it fits the spec, in " + MessageFormatter.formatCount(rowCount, "row") + "."
                    : MessageFormatter.formatCount(invalidRowCount, "invalid row") + " of "
                            + MessageFormatter.formatNumber(rowCount) + ", and "
                            + MessageFormatter.formatCount(drift.size(), "difference") + " from the spec.";
        }
    }

    private CheckDataFile() {}

    /// Validates every row against `savedSpec`, without the widening that an import might apply.
    public static Result run(
            DataFile file,
            DataFileSpec savedSpec,
            Answers answers,
            DataFolder dataDirectory,
            ProgressListener listener,
            CancelSignal cancel) {
        ProgressMonitor monitor = new ProgressMonitor(listener, cancel);
        FileScan scan = FileScan.of(TableFile.open(file, answers, savedSpec), Set.of(), monitor);
        Proposal proposal = scan.fitSpec(savedSpec, answers);
        DataFileSpec spec = savedSpec.withOpenFormatsFrom(proposal.spec());
        List<String> problems = new ArrayList<>(
                proposal.questions().stream().map(Question::text).toList());
        scan.getStatistics().listQuestions().forEach(question -> problems.add(question.text()));
        List<Notice> notices = new ArrayList<>(scan.getFile().listNotices());
        notices.addAll(scan.getStatistics().listNotices());
        FieldMapping keyFields = FieldMapping.of(spec, scan.getSource()).withKeyColumnsOnly();
        if (!keyFields.columns().isEmpty()
                && keyFields.columns().size() == spec.keyNames().size()) {
            DuplicateKeySummary duplicates = scan.findDuplicates(
                    IntStream.range(0, keyFields.columns().size())
                            .boxed()
                            .collect(Collectors.toMap(keyFields.fieldIndexes()::get, keyFields.columns()::get)),
                    monitor);
            if (duplicates.count() > 0) {
                problems.add("The key " + String.join(" + ", spec.keyNames()) + " has " + duplicates.describe() + ".");
            }
        }
        InvalidRows invalidRows = InvalidRows.of(dataDirectory, Run.newId());
        long invalidRowCount = findInvalidRows(scan.getSource(), spec, invalidRows, monitor);
        return new Result(
                scan.getStatistics().getDataRowCount(),
                invalidRowCount,
                SpecDiff.compareColumns(spec, proposal.spec()),
                problems,
                notices,
                invalidRows);
    }

    /// Writes the rows of a scanned file that are invalid under `spec` to `reportFile`.
    public static void writeInvalidRows(
            FileScan scan, DataFileSpec spec, DataFolder dataDirectory, Path reportFile, ProgressMonitor monitor) {
        InvalidRows invalidRows = InvalidRows.of(dataDirectory, Run.newId());
        try {
            findInvalidRows(scan.getSource(), spec, invalidRows, monitor);
            invalidRows.exportCsv(reportFile, scan.getFile().getFile());
        } finally {
            invalidRows.delete();
        }
    }

    private static long findInvalidRows(
            RowSource source, DataFileSpec spec, InvalidRows invalidRows, ProgressMonitor monitor) {
        try (InvalidRowWriter invalidRowWriter = invalidRows.createWriter();
                FileBatchSource batches = new FileBatchSource(
                        source,
                        FieldMapping.of(spec, source),
                        spec.settings().batchSize(),
                        false,
                        invalidRowWriter,
                        monitor.beginCountedStage(Progress.Stage.CHECKING))) {
            ParallelTasks.invokeOnEachCore(() ->
                    Stream.generate(batches::next).takeWhile(Objects::nonNull).count());
            return invalidRowWriter.getRowCount();
        } catch (RuntimeException e) {
            invalidRows.delete();
            throw e;
        }
    }
}
