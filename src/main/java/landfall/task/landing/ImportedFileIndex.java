package landfall.task.landing;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.Json;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.db.TableName;
import landfall.storage.SettingsFile;
import landfall.storage.StorageDirectory;
import org.apache.commons.codec.digest.DigestUtils;

/// Determines from a table's run history which files have already been imported. An equal hash alone is not sufficient,
/// because a full dump can be identical to an earlier one; the name or the file time must also match.
public final class ImportedFileIndex {
    private final LandingDirectory landingDirectory;
    private final DataFolder dataDirectory;
    private final CancelSignal cancel;
    private final Map<StorageDirectory.FileEntry, String> hashesByEntry = new HashMap<>();
    private final Set<String> importedNames = new HashSet<>();
    private final FileTimeResolver timeResolver;
    /// The runs with outcome `MERGED`, newest first.
    private List<Run> mergedRuns = List.of();

    public ImportedFileIndex(
            LandingDirectory landingDirectory,
            FileTimeResolver timeResolver,
            DataFolder dataDirectory,
            CancelSignal cancel) {
        this.timeResolver = timeResolver;
        this.landingDirectory = landingDirectory;
        this.dataDirectory = dataDirectory;
        this.cancel = cancel;
    }

    public ImportedFileIndex refresh(Catalog catalog, TableName table) {
        mergedRuns = catalog.getRunHistory().listByTable(table).stream()
                .filter(run -> run.outcome() == Run.Outcome.MERGED)
                .toList();
        for (Run run : mergedRuns) {
            importedNames.add(FileNameParser.normalizeName(run.input().name()));
            timeResolver.addName(run.input().name());
        }
        return this;
    }

    /// Returns the mutable set of imported file names, normalized by [FileNameParser#normalizeName].
    public Set<String> getImportedNames() {
        return importedNames;
    }

    public Optional<Run> findLatestRunByName(String fileName) {
        return mergedRuns.stream()
                .filter(run -> run.input().name().equals(fileName))
                .findFirst();
    }

    /// Returns the run that imported `entry`, or empty if there is none. The hash, name and file time must match.
    /// With `KEEP`, either the name or the time may differ, so that a touched or renamed file is still recognized.
    public Optional<Run> findImportRun(StorageDirectory.FileEntry entry) {
        Instant fileTime = timeResolver.getFileTime(entry);
        boolean hasDatedName = timeResolver.findNameTime(entry.getName()).isPresent();
        Optional<Run> latestRunWithName = findLatestRunByName(entry.getName());
        boolean keepsFiles = landingDirectory.postImportAction() == LandingDirectory.PostImportAction.KEEP;
        return mergedRuns.stream()
                .filter(run -> {
                    boolean sameName = latestRunWithName.isPresent()
                            && latestRunWithName.get().equals(run);
                    // A manual import records no file time. It matches if it has the same name and ran after the file
                    // was last modified. Equal dated names have equal times, whichever reading was recorded.
                    boolean sameTime = run.input().time() == null
                            ? sameName && run.time().isAfter(entry.stamp().modified())
                            : fileTime.equals(run.input().time()) || (sameName && hasDatedName);
                    return keepsFiles ? sameName || sameTime : sameName && sameTime;
                })
                .filter(run ->
                        run.input().sha256().equals(hashesByEntry.computeIfAbsent(entry, this::getOrComputeHash)))
                .findFirst();
    }

    /// Stores the hash of a versioned object if the post-import action is `KEEP`, so that later runs need not
    /// download it.
    public void cacheHash(StorageDirectory.FileEntry entry, String sha256) {
        if (!entry.stamp().version().isEmpty()
                && landingDirectory.postImportAction() == LandingDirectory.PostImportAction.KEEP) {
            getHashCacheFile(entry).write(new Json().put("sha256", sha256));
        }
    }

    private String getOrComputeHash(StorageDirectory.FileEntry entry) {
        String sha256 = entry.stamp().version().isEmpty()
                ? ""
                : getHashCacheFile(entry).read(json -> json.getString("sha256", ""));
        if (sha256.isEmpty()) {
            sha256 = entry.file().sha256(cancel);
            if (entry.file().stamp().equals(entry.stamp())) {
                cacheHash(entry, sha256);
            }
        }
        return sha256;
    }

    private SettingsFile getHashCacheFile(StorageDirectory.FileEntry entry) {
        return new SettingsFile(
                dataDirectory.file("hashes", DigestUtils.sha256Hex(entry.file().location() + entry.stamp())));
    }
}
