package landfall.task.landing;

import static java.util.stream.Collectors.groupingBy;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import landfall.storage.StorageDirectory;
import org.jspecify.annotations.Nullable;

/// A listing of a landing directory at one point in time: the data files to import and their companion files (control,
/// flag and list files).
public final class DirectorySnapshot {
    /// The size up to which a file is read to test whether it is blank.
    private static final int MAX_PLACEHOLDER_BYTES = 64;

    private final LandingDirectory landingDirectory;
    private final FileSelectionPolicy selectionPolicy;
    private final List<StorageDirectory.FileEntry> entries;
    private final Map<String, List<StorageDirectory.FileEntry>> entriesByNormalizedName;
    private final List<String> listedFileNames;
    private final ControlFileReader controlFiles;
    private final Set<StorageDirectory.FileEntry> removedEntries = new HashSet<>();

    /// Computed on first use, because the listed files cannot be read after they are archived.
    private @Nullable Boolean listsOnlyPlaceholders;

    public DirectorySnapshot(LandingDirectory landingDirectory) {
        this.landingDirectory = landingDirectory;
        selectionPolicy = landingDirectory.selectionPolicy();
        entries = landingDirectory.getStorageDirectory().listFiles();
        entriesByNormalizedName =
                entries.stream().collect(groupingBy(entry -> FileNameParser.normalizeName(entry.getName())));
        listedFileNames = findByName(selectionPolicy.listFile())
                .flatMap(listFile -> ControlFileReader.readNonBlankLines(listFile).stream())
                .map(line -> FileNameParser.getBaseName(line.replaceFirst("^\"(.*)\"$", "$1")))
                .toList();
        controlFiles = new ControlFileReader(landingDirectory, entries);
    }

    private Stream<StorageDirectory.FileEntry> findByName(String fileName) {
        return entriesByNormalizedName.getOrDefault(FileNameParser.normalizeName(fileName), List.of()).stream();
    }

    /// Returns the files to import, unsorted. If the policy has patterns or suffixes, every zip archive is
    /// included, because its entries cannot be matched until it is opened.
    public List<StorageDirectory.FileEntry> listCandidateFiles() {
        return entries.stream()
                .filter(entry -> isSelected(entry.getName())
                        || (selectionPolicy.hasWildcards()
                                && FileNameParser.isZip(entry.getName())
                                && isDataFile(entry.getName())))
                .toList();
    }

    /// Returns whether `file` stands for a day with no delivery: the list file names it, and names only files that
    /// are blank and for which no control file states any records.
    public boolean isPlaceholder(StorageDirectory.FileEntry file) {
        if (listsOnlyPlaceholders == null) {
            listsOnlyPlaceholders = findMissingFileNames().isEmpty()
                    && listedFileNames.stream().flatMap(this::findByName).allMatch(this::hasNoRecords);
        }
        return listsOnlyPlaceholders && listedFileNames.stream().anyMatch(file.getName()::equalsIgnoreCase);
    }

    private boolean hasNoRecords(StorageDirectory.FileEntry file) {
        return !removedEntries.contains(file)
                && file.stamp().size() <= MAX_PLACEHOLDER_BYTES
                && (file.stamp().size() == 0
                        || ControlFileReader.readNonBlankLines(file).isEmpty())
                && (landingDirectory.controlTotalsMode() == LandingDirectory.ControlTotalsMode.OFF
                        || controlFiles.getExpectedCounts(file.getName()).stream()
                                .allMatch(count -> count.recordCount() == 0));
    }

    public boolean isSelected(String fileName) {
        return isDataFile(fileName)
                && (selectionPolicy.matches(fileName)
                        || listedFileNames.stream().anyMatch(fileName::equalsIgnoreCase)
                        || (!selectionPolicy.hasWildcards()
                                && selectionPolicy.listFile().isEmpty()));
    }

    boolean isDataFile(String fileName) {
        return selectionPolicy.isDataFileCandidate(fileName) && !landingDirectory.isControlFile(fileName);
    }

    /// Returns the names in the list file that do not exist in the directory.
    public List<String> findMissingFileNames() {
        return listedFileNames.stream()
                .filter(fileName -> findByName(fileName).findAny().isEmpty())
                .toList();
    }

    ControlFileReader getControlFiles() {
        return controlFiles;
    }

    public List<StorageDirectory.FileEntry> findFlagFiles(String fileName) {
        return selectionPolicy.flagSuffix().isEmpty()
                ? List.of()
                : FileNameParser.getStems(fileName).stream()
                        .flatMap(stem -> findByName(stem + selectionPolicy.flagSuffix()))
                        .toList();
    }

    /// Returns whether `file`, its sidecar files, the configured control file and the list file are the same as in
    /// `earlierSnapshot`.
    public boolean isUnchangedSince(DirectorySnapshot earlierSnapshot, StorageDirectory.FileEntry file) {
        return Stream.of(
                        Stream.of(file),
                        controlFiles.findSidecarFiles(file.getName()).stream(),
                        findByName(landingDirectory.controlFileName()),
                        findByName(selectionPolicy.listFile()))
                .flatMap(group -> group)
                .allMatch(entry -> earlierSnapshot.findByName(entry.getName()).anyMatch(entry::equals));
    }

    /// Records that `file` is being removed, and returns its companion files that no other file still needs.
    ///
    /// @param zipEntryNames the names of the entries loaded from `file` if it is a zip archive
    /// @param importedNames the names of all files imported so far, normalized by [FileNameParser#normalizeName]
    List<StorageDirectory.FileEntry> markRemoved(
            StorageDirectory.FileEntry file, List<String> zipEntryNames, Set<String> importedNames) {
        removedEntries.add(file);
        List<String> remainingFileNames = entries.stream()
                .filter(entry -> !removedEntries.contains(entry) && isDataFile(entry.getName()))
                .map(StorageDirectory.FileEntry::getName)
                .toList();
        List<StorageDirectory.FileEntry> unusedCompanions = findCompanionFiles(file.getName(), zipEntryNames)
                .filter(companion -> !removedEntries.contains(companion))
                .filter(companion ->
                        remainingFileNames.stream().noneMatch(otherFileName -> isNeededBy(companion, otherFileName)))
                .filter(companion -> !listsPendingFiles(companion, importedNames))
                .toList();
        removedEntries.addAll(unusedCompanions);
        return unusedCompanions;
    }

    private Stream<StorageDirectory.FileEntry> findCompanionFiles(String fileName, List<String> zipEntryNames) {
        Stream<StorageDirectory.FileEntry> manifests =
                landingDirectory.controlTotalsMode() == LandingDirectory.ControlTotalsMode.OFF
                        ? Stream.empty()
                        : Stream.concat(Stream.of(fileName), zipEntryNames.stream())
                                .flatMap(element -> controlFiles.findLatestManifest(element).stream());
        return Stream.of(
                        findFlagFiles(fileName).stream(),
                        controlFiles.findSidecarFiles(fileName).stream(),
                        manifests,
                        findByName(selectionPolicy.listFile())
                                .filter(_ -> listedFileNames.stream().anyMatch(fileName::equalsIgnoreCase)))
                .flatMap(element -> element)
                .distinct();
    }

    private boolean isNeededBy(StorageDirectory.FileEntry companion, String fileName) {
        String companionName = FileNameParser.normalizeName(companion.getName());
        if (companion.getName().equalsIgnoreCase(selectionPolicy.listFile())) {
            return listedFileNames.stream().anyMatch(fileName::equalsIgnoreCase);
        }
        return FileNameParser.getStems(fileName).stream()
                        .anyMatch(stem -> companionName.equals(stem + ControlFileReader.SUFFIX)
                                || companionName.equals(
                                        FileNameParser.normalizeName(stem + selectionPolicy.flagSuffix())))
                || (isActiveControlFile(companion) && controlFiles.listsFile(companion, fileName));
    }

    private boolean listsPendingFiles(StorageDirectory.FileEntry companion, Set<String> importedNames) {
        return isActiveControlFile(companion)
                && controlFiles.getListedFileNames(companion).stream()
                        .anyMatch(fileName -> isSelected(fileName) && !importedNames.contains(fileName));
    }

    private boolean isActiveControlFile(StorageDirectory.FileEntry companion) {
        return landingDirectory.controlTotalsMode() != LandingDirectory.ControlTotalsMode.OFF
                && landingDirectory.isControlFile(companion.getName());
    }
}
