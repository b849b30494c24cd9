package landfall.task;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import landfall.base.LandfallException;
import landfall.base.Notice;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.db.DatabaseAddress;
import landfall.load.InvalidRows;
import landfall.load.MultiFileBatchSource;
import landfall.read.TableFile;
import landfall.spec.DataFileSpec;
import landfall.spec.MergeMode;
import landfall.storage.DataFile;
import landfall.storage.FileArchiver;
import landfall.storage.StorageDirectory;
import landfall.task.resolve.SpecReconciler;
import landfall.task.resolve.SpecResolver;
import org.jspecify.annotations.Nullable;

/// A [MergeInput] that reads a file.
final class FileMergeInput implements MergeInput {
    private final ImportRequest request;
    private final List<DataFile> dataFiles;
    private final @Nullable EarlyLoad earlyLoad;
    private @Nullable SpecResolver resolvedSpec;
    private @Nullable TableFile loadedFile;
    private List<MultiFileBatchSource.Part> parts = List.of();

    FileMergeInput(ImportRequest request) {
        this(request, List.of(request.file()), null);
    }

    /// @param dataFiles the request's file, or its entries if it is a zip archive, oldest first
    FileMergeInput(ImportRequest request, List<DataFile> dataFiles, @Nullable EarlyLoad earlyLoad) {
        this.request = request;
        this.earlyLoad = earlyLoad;
        this.dataFiles = dataFiles;
    }

    /// Returns the read statistics of each file from the last call to `stageRows`, or an empty list before the
    /// first.
    List<MultiFileBatchSource.Part> getParts() {
        return parts;
    }

    @Override
    public DatabaseAddress getDatabase() {
        return request.database();
    }

    @Override
    public List<String> listDataFileNames() {
        return dataFiles.stream().map(DataFile::name).toList();
    }

    @Override
    public void prepareInput(ProgressMonitor monitor) {
        if (loadedFile == null) {
            request.file().stamp();
            if (earlyLoad != null) {
                earlyLoad.awaitLoad(monitor);
            }
        }
    }

    @Override
    public RunIdentifiers resolveIdentifiers(Catalog catalog) {
        resolvedSpec = SpecResolver.of(request, catalog);
        DataFileSpec spec = resolvedSpec.getSpecOrPlaceholder();
        MergeMode mode = request.thisRunOnly()
                .apply(request.settings().apply(spec.settings()))
                .mode();
        return new RunIdentifiers(
                spec.baseTable(),
                catalog.resolveSourceTable(spec),
                request.file().name(),
                mode);
    }

    @Override
    public StagedImport stageRows(Catalog catalog, InvalidRows invalidRows, ProgressMonitor monitor, boolean dryRun) {
        try {
            SpecReconciler reconciler = new SpecReconciler(
                    request,
                    requireNonNull(resolvedSpec).refreshIfStale(request, catalog),
                    dataFiles,
                    catalog,
                    monitor,
                    dryRun);
            FileStager stager = new FileStager(
                    request,
                    reconciler,
                    new FileLoader(catalog, reconciler.getSources(), invalidRows, monitor),
                    earlyLoad);
            loadedFile = reconciler.getFile();
            StagedImport stagedImport = stager.stageRows();
            parts = stager.getParts();
            if (request.invalidRowsFile() != null) {
                invalidRows.exportCsv(request.invalidRowsFile(), request.file());
            }
            return stagedImport;
        } finally {
            dataFiles.forEach(DataFile::dropCopy);
        }
    }

    @Override
    public void beforeCommit(StagedImport stagedImport) {
        createArchiver(stagedImport).ifPresent(FileArchiver::checkWritable);
    }

    @Override
    public List<Notice> afterCommit(StagedImport stagedImport, Run run) {
        Optional<FileArchiver> archiver = createArchiver(stagedImport);
        if (archiver.isEmpty()) {
            return List.of();
        }
        if (requireNonNull(loadedFile).hasChanged()) {
            throw LandfallException.failed(
                    request.file().name() + " has changed since it was loaded, so it was not archived.");
        }
        return List.of(Notice.of(
                Notice.Kind.ARCHIVED,
                "Archived the file as "
                        + archiver.get()
                                .archiveFile(request.file(), run.id(), run.time())
                                .location() + "."));
    }

    private static Optional<FileArchiver> createArchiver(StagedImport stagedImport) {
        return Optional.ofNullable(stagedImport.spec().settings().archiveDirectory())
                .map(StorageDirectory::of)
                .map(FileArchiver::new);
    }
}
