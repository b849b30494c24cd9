package landfall.task.landing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.load.MultiFileBatchSource;
import landfall.merge.MergeViolation;
import landfall.spec.Answers;
import landfall.spec.RowAction;
import landfall.spec.RowAnswers;
import landfall.storage.StorageDirectory;

/// Validates the data read from one incoming file against its control totals. These come from control files in the
/// landing directory, from control files in the zip archive, or from the file's totals row.
///
/// @param directoryControlFiles the control files in the landing directory
/// @param zipEntries the entries of `fileEntry` if it is a zip archive, otherwise empty
/// @param dataEntries the `zipEntries` that are data files
public record ControlTotalValidator(
        LandingDirectory landingDirectory,
        ControlFileReader directoryControlFiles,
        StorageDirectory.FileEntry fileEntry,
        List<StorageDirectory.FileEntry> zipEntries,
        List<StorageDirectory.FileEntry> dataEntries) {
    /// Returns `answers` for a file of `landingDirectory`. If its control totals are off, a totals row that does
    /// not add up is loaded as data, unless `answers` has another action for it.
    public static Answers applyControlTotalsMode(LandingDirectory landingDirectory, Answers answers) {
        return landingDirectory.controlTotalsMode() == LandingDirectory.ControlTotalsMode.OFF
                        && answers.rows()
                                .findAction(RowAnswers.Subject.TOTALS_ROWS)
                                .isEmpty()
                ? answers.withRowAction(RowAnswers.Subject.TOTALS_ROWS, RowAction.LOAD)
                : answers;
    }

    /// Returns one violation per error; a mismatch names the expected and the actual value. Adds a message to
    /// `notices` for each count that matches.
    public List<MergeViolation> validateTotals(List<MultiFileBatchSource.Part> parts, List<Notice> notices) {
        List<MergeViolation> violations = new ArrayList<>();
        if (landingDirectory.controlTotalsMode() == LandingDirectory.ControlTotalsMode.OFF) {
            return violations;
        }
        ControlFileReader zipControlFiles = new ControlFileReader(landingDirectory, zipEntries);
        List<ControlFileReader.ExpectedCount> wholeFileCounts =
                new ArrayList<>(directoryControlFiles.getExpectedCounts(fileEntry.getName()));
        List<StorageDirectory.FileEntry> entrySidecarFiles = dataEntries.stream()
                .flatMap(entry -> zipControlFiles.findSidecarFiles(entry.getName()).stream())
                .toList();
        if (zipControlFiles.findSidecarFiles(fileEntry.getName()).stream().noneMatch(entrySidecarFiles::contains)) {
            wholeFileCounts.addAll(zipControlFiles.getExpectedCounts(fileEntry.getName()));
        }
        long totalRowCount = parts.stream()
                .mapToLong(part -> part.statistics().getDataRowCount())
                .sum();
        wholeFileCounts.forEach(
                expectedCount -> compareCount(expectedCount, fileEntry.getName(), totalRowCount, violations, notices));
        for (MultiFileBatchSource.Part part : parts) {
            String fileName = part.file().getName();
            List<ControlFileReader.ExpectedCount> partCounts = zipEntries.isEmpty()
                    ? List.of()
                    : Stream.concat(
                                    zipControlFiles.getExpectedCounts(fileName).stream(),
                                    directoryControlFiles.findManifestCount(fileName).stream())
                            .toList();
            partCounts.forEach(expectedCount ->
                    compareCount(expectedCount, fileName, part.statistics().getDataRowCount(), violations, notices));
            if (landingDirectory.controlTotalsMode() == LandingDirectory.ControlTotalsMode.REQUIRED
                    && wholeFileCounts.isEmpty()
                    && partCounts.isEmpty()
                    && !part.statistics().hasVerifiedTotals()) {
                violations.add(createViolation(
                        fileName + " has no control file and no totals row that adds up, and one is required."));
            }
        }
        for (StorageDirectory.FileEntry controlFile : zipControlFiles.getControlFiles()) {
            zipControlFiles.getListedFileNames(controlFile).stream()
                    .filter(fileName -> Stream.concat(zipEntries.stream(), Stream.of(fileEntry))
                            .noneMatch(entry ->
                                    FileNameParser.getStems(entry.getName()).contains(fileName)))
                    .forEach(fileName -> violations.add(createViolation(
                            controlFile.getName() + " lists " + fileName + ", which is not in the zip.")));
        }
        return violations;
    }

    private static MergeViolation createViolation(String text) {
        return new MergeViolation(MergeViolation.Kind.CONTROL_TOTAL, text);
    }

    private static void compareCount(
            ControlFileReader.ExpectedCount expectedCount,
            String fileName,
            long actualCount,
            List<MergeViolation> violations,
            List<Notice> notices) {
        if (expectedCount.recordCount() == actualCount) {
            notices.add(Notice.of(fileName + " has the " + MessageFormatter.formatCount(actualCount, "record")
                    + " that " + expectedCount.controlFileName() + " states."));
        } else {
            violations.add(
                    createViolation("A control total does not match. " + expectedCount.controlFileName() + " states "
                            + (expectedCount.recordCount() < 0
                                    ? "more than one count"
                                    : MessageFormatter.formatCount(expectedCount.recordCount(), "record"))
                            + ", and "
                            + fileName + " has " + MessageFormatter.formatNumber(actualCount) + "."));
        }
    }
}
