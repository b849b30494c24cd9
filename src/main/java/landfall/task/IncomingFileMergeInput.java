package landfall.task;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.db.DatabaseAddress;
import landfall.load.InvalidRows;
import landfall.merge.MergeViolation;
import landfall.spec.MergeMode;
import landfall.storage.DataFile;
import landfall.task.landing.FileTimeResolver;
import landfall.task.landing.ImportedFileIndex;
import landfall.task.landing.IncomingFile;
import org.jspecify.annotations.Nullable;

/// A [MergeInput] for a file in a landing directory. Adds the file time, control total validation and the post-import
/// action to [FileMergeInput].
final class IncomingFileMergeInput implements MergeInput {
    /// Signals that another run imported the file while this run waited for the table lock. It is not a failure and
    /// is not recorded in the history.
    static final class AlreadyImportedException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final FileMergeInput delegate;
    private final IncomingFile incomingFile;
    private final ImportedFileIndex importedFiles;
    private final Instant fileTime;
    private @Nullable RunIdentifiers identifiers;

    IncomingFileMergeInput(
            ImportRequest request,
            List<DataFile> dataFiles,
            IncomingFile incomingFile,
            ImportedFileIndex importedFiles,
            Instant fileTime) {

        delegate = new FileMergeInput(request, dataFiles, null);
        this.incomingFile = incomingFile;
        this.importedFiles = importedFiles;
        this.fileTime = fileTime;
    }

    @Override
    public DatabaseAddress getDatabase() {
        return delegate.getDatabase();
    }

    @Override
    public FileTimeResolver getTimeResolver() {
        return incomingFile.getTimeResolver();
    }

    @Override
    public List<String> listDataFileNames() {
        return delegate.listDataFileNames();
    }

    @Override
    public RunIdentifiers resolveIdentifiers(Catalog catalog) {
        identifiers = delegate.resolveIdentifiers(catalog);
        return identifiers;
    }

    @Override
    public StagedImport stageRows(Catalog catalog, InvalidRows invalidRows, ProgressMonitor monitor, boolean dryRun) {
        MergeMode mode = requireNonNull(identifiers).mode();
        if (importedFiles
                .refresh(catalog, identifiers.table())
                .findImportRun(incomingFile.getFileEntry())
                .isPresent()) {
            throw new AlreadyImportedException();
        }
        if (mode.deletes() && incomingFile.spansMultipleDays()) {
            throw LandfallException.refused(incomingFile.getFileEntry().getName()
                    + " contains files with different dates, but a zip archive is loaded as"
                    + " a single import. The merge mode "
                    + mode + " deletes rows, so extract"
                    + " the archive into the landing folder to merge each file separately.");
        }
        if (mode == MergeMode.INSERT_UPDATE) {
            incomingFile.requireUnambiguousOrder();
        }
        StagedImport stagedImport = delegate.stageRows(catalog, invalidRows, monitor, dryRun);
        incomingFile.requireUnchanged();
        List<Notice> notices = new ArrayList<>(stagedImport.notices());
        List<MergeViolation> violations = new ArrayList<>(stagedImport.violations());
        violations.addAll(incomingFile.createControlTotalValidator().validateTotals(delegate.getParts(), notices));
        if (!incomingFile.getExcludedEntryNames().isEmpty()) {
            notices.add(Notice.of("Not imported from the zip, as they do not match: "
                    + MessageFormatter.formatList(incomingFile.getExcludedEntryNames()) + "."));
        }
        return new StagedImport(
                stagedImport.spec(),
                stagedImport.pendingSpec(),
                stagedImport.fields(),
                stagedImport.counts(),
                stagedImport.distinctKeys(),
                new Run.Input(stagedImport.input().name(), stagedImport.input().sha256(), fileTime),
                notices,
                stagedImport.specChanges(),
                stagedImport.typeOffers(),
                violations);
    }

    @Override
    public void beforeCommit(StagedImport stagedImport) {
        incomingFile.checkArchiveWritable();
    }

    @Override
    public List<Notice> afterCommit(StagedImport stagedImport, Run run) {
        importedFiles.cacheHash(incomingFile.getFileEntry(), run.input().sha256());
        return incomingFile.applyPostImportAction(run.id(), run.time(), importedFiles.getImportedNames());
    }
}
