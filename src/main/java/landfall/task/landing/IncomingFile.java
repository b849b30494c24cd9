package landfall.task.landing;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.storage.DataFile;
import landfall.storage.FileArchiver;
import landfall.storage.StorageDirectory;
import landfall.storage.ZipReader;
import org.jspecify.annotations.Nullable;

/// One file of a landing directory, which may be a zip archive. Selects the data files to load from it, and archives or
/// deletes it after the import.
public final class IncomingFile implements AutoCloseable {
    private final LandingDirectory landingDirectory;
    private final DirectorySnapshot snapshot;
    private final FileTimeResolver timeResolver;
    private final StorageDirectory.FileEntry fileEntry;
    private @Nullable ZipReader zipReader;
    private List<StorageDirectory.FileEntry> zipEntries = List.of();
    private List<StorageDirectory.FileEntry> selectedEntries;

    public IncomingFile(
            LandingDirectory landingDirectory,
            DirectorySnapshot snapshot,
            FileTimeResolver timeResolver,
            StorageDirectory.FileEntry fileEntry) {
        this.timeResolver = timeResolver;
        this.landingDirectory = landingDirectory;
        this.snapshot = snapshot;
        this.fileEntry = fileEntry;
        selectedEntries = List.of(fileEntry);
    }

    /// Returns the data files to load, oldest first. Returns an empty list for a zip archive if neither it nor any
    /// of its entries is selected.
    public List<DataFile> openDataFiles() {
        if (FileNameParser.isZip(fileEntry.getName())) {
            try {
                zipReader = new ZipReader(fileEntry.file(), fileEntry.stamp());
                zipEntries = zipReader.listEntries();
            } catch (IOException e) {
                throw fileEntry.file().unreadable(e);
            }
            List<StorageDirectory.FileEntry> matchingEntries = streamDataEntries()
                    .filter(entry ->
                            landingDirectory.selectionPolicy().matches(FileNameParser.getBaseName(entry.getName())))
                    .toList();
            boolean selectAllEntries = matchingEntries.isEmpty() && snapshot.isSelected(fileEntry.getName());
            selectedEntries = timeResolver.sortOldestFirst(
                    selectAllEntries ? streamDataEntries().toList() : matchingEntries);
            if (selectAllEntries && selectedEntries.isEmpty()) {
                throw LandfallException.refused(fileEntry.getName() + " is a zip with no data files in it.");
            }
        }
        return selectedEntries.stream().map(StorageDirectory.FileEntry::file).toList();
    }

    private Stream<StorageDirectory.FileEntry> streamDataEntries() {
        return zipEntries.stream().filter(entry -> snapshot.isDataFile(FileNameParser.getBaseName(entry.getName())));
    }

    public StorageDirectory.FileEntry getFileEntry() {
        return fileEntry;
    }

    /// Returns the names of the zip archive's data entries that are not selected for loading.
    public List<String> getExcludedEntryNames() {
        return streamDataEntries()
                .filter(entry -> !selectedEntries.contains(entry))
                .map(StorageDirectory.FileEntry::getName)
                .toList();
    }

    public FileTimeResolver getTimeResolver() {
        return timeResolver;
    }

    /// Throws if the order of the selected entries is ambiguous.
    public void requireUnambiguousOrder() {
        timeResolver.requireUnambiguousOrder(selectedEntries);
    }

    /// Returns whether the names of the selected entries contain more than one distinct date.
    public boolean spansMultipleDays() {
        return selectedEntries.stream()
                        .flatMap(entry -> timeResolver.findNameTime(entry.getName()).stream())
                        .map(LocalDateTime::toLocalDate)
                        .distinct()
                        .count()
                > 1;
    }

    public ControlTotalValidator createControlTotalValidator() {
        return new ControlTotalValidator(
                landingDirectory,
                snapshot.getControlFiles(),
                fileEntry,
                zipEntries,
                streamDataEntries().toList());
    }

    public void requireUnchanged() {
        if (!fileEntry.file().stamp().equals(fileEntry.stamp())) {
            throw fileEntry.file().changedWhileRead();
        }
    }

    /// Returns whether the file is archived after the import. With `DELETE`, a zip archive that has excluded
    /// entries is archived instead, so that data that was not loaded is never deleted.
    private boolean shouldArchive() {
        return landingDirectory.postImportAction() == LandingDirectory.PostImportAction.ARCHIVE
                || (landingDirectory.postImportAction() == LandingDirectory.PostImportAction.DELETE
                        && !getExcludedEntryNames().isEmpty());
    }

    public void checkArchiveWritable() {
        if (shouldArchive()) {
            new FileArchiver(landingDirectory.getArchiveDirectory()).checkWritable();
        }
    }

    /// Archives or deletes the file and its companion files, and returns a notice that describes this. With `KEEP`,
    /// only closes the file and returns an empty list.
    ///
    /// @param runId with `runTime`, makes the archived names unique
    /// @param importedNames the normalized names of the files imported so far; this file and its selected entries
    ///     are added
    public List<Notice> applyPostImportAction(String runId, Instant runTime, Set<String> importedNames) {
        close();
        if (landingDirectory.postImportAction() == LandingDirectory.PostImportAction.KEEP) {
            return List.of();
        }
        if (!fileEntry.file().stamp().equals(fileEntry.stamp())) {
            throw LandfallException.failed(
                    fileEntry.getName() + " has changed since it was loaded, so it was not archived or deleted.");
        }
        List<String> selectedNames = selectedEntries.stream()
                .map(StorageDirectory.FileEntry::getName)
                .toList();
        Stream.concat(Stream.of(fileEntry.getName()), selectedNames.stream())
                .map(FileNameParser::normalizeName)
                .forEach(importedNames::add);
        // Remove the data file last. After an interruption, the next run recognizes it and completes the cleanup,
        // whereas an orphaned flag file would mark the next file of that name as ready.
        List<StorageDirectory.FileEntry> companions = snapshot.markRemoved(fileEntry, selectedNames, importedNames);
        companions.forEach(companion -> archiveOrDelete(companion, runId, runTime));
        String message = archiveOrDelete(fileEntry, runId, runTime);
        String companionsText = companions.isEmpty()
                ? ""
                : ", with "
                        + MessageFormatter.formatList(companions.stream()
                                .map(StorageDirectory.FileEntry::getName)
                                .toList());
        return List.of(
                Notice.of(shouldArchive() ? Notice.Kind.ARCHIVED : Notice.Kind.INFO, message + companionsText + "."));
    }

    private String archiveOrDelete(StorageDirectory.FileEntry entry, String runId, Instant runTime) {
        if (shouldArchive()) {
            return "Archived the file as "
                    + new FileArchiver(landingDirectory.getArchiveDirectory())
                            .archiveFile(entry.file(), runId, runTime)
                            .location();
        }
        try {
            entry.file().deleteIfStill(entry.stamp());
            return "Deleted the file";
        } catch (IOException e) {
            throw LandfallException.failed("Could not delete " + entry.getName(), e);
        }
    }

    /// Closes the zip archive and deletes any temporary copy. Windows cannot move an open file.
    @Override
    public void close() {
        try {
            if (zipReader != null) {
                zipReader.close();
            }
        } catch (IOException e) {
            throw fileEntry.file().unreadable(e);
        } finally {
            fileEntry.file().dropCopy();
        }
    }
}
