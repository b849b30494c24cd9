package landfall.task;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import landfall.base.DataFolder;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.ParallelTasks;
import landfall.base.ProgressMonitor;
import landfall.catalog.Run;
import landfall.merge.MergeViolation;
import landfall.spec.MergeMode;
import landfall.storage.DataFile;
import landfall.storage.StorageDirectory;
import landfall.task.CollectedFile.Status;
import landfall.task.landing.ControlTotalValidator;
import landfall.task.landing.DirectorySnapshot;
import landfall.task.landing.FileNameParser;
import landfall.task.landing.FileSelectionPolicy;
import landfall.task.landing.FileTimeResolver;
import landfall.task.landing.ImportedFileIndex;
import landfall.task.landing.IncomingFile;
import landfall.task.landing.LandingDirectory;
import landfall.task.landing.LandingDirectoryTarget;
import landfall.task.resolve.SpecResolver;

/// Lists or imports the files of a landing directory for one [CollectFiles] request.
final class DirectoryImporter {
    private static final Duration CANCEL_POLL_INTERVAL = Duration.ofMillis(100);

    private final CollectFiles.Request request;
    private final LandingDirectory landingDirectory;
    private final FileSelectionPolicy selectionPolicy;
    private final DataFolder dataDirectory;
    private final ProgressMonitor monitor;
    private final Consumer<CollectedFile> statusListener;
    private final ImportedFileIndex importedFiles;
    private final FileTimeResolver timeResolver;

    /// In a dry run, the reviews of the files that a real run would have merged so far.
    private final List<Review> plannedReviews = new ArrayList<>();

    private int loadCount;

    DirectoryImporter(
            CollectFiles.Request request,
            DataFolder dataDirectory,
            ProgressMonitor monitor,
            Consumer<CollectedFile> statusListener) {
        this.request = request;
        landingDirectory = request.landingDirectory();
        selectionPolicy = landingDirectory.selectionPolicy();
        this.dataDirectory = dataDirectory;
        this.monitor = monitor;
        this.statusListener = statusListener;
        timeResolver = selectionPolicy.createTimeResolver();
        importedFiles = new ImportedFileIndex(landingDirectory, timeResolver, dataDirectory, monitor.cancelSignal());
    }

    List<CollectedFile> listFiles() {
        DirectorySnapshot snapshot = createSnapshot();
        return processFiles(snapshot, snapshot, false);
    }

    List<CollectedFile> importFiles() {
        DirectorySnapshot initialSnapshot = createSnapshot();
        List<CollectedFile> listedFiles = processFiles(initialSnapshot, initialSnapshot, false);
        List<CollectedFile> waitingFiles = listedFiles.stream()
                .filter(file -> file.status() == Status.WAITING)
                .toList();
        DirectorySnapshot currentSnapshot = initialSnapshot;
        // Detect files that are still being written by comparing two snapshots. The age of a modification time is
        // unreliable: a copy can preserve it, and a server's clock can be skewed.
        if (!waitingFiles.isEmpty() && selectionPolicy.flagSuffix().isEmpty() && selectionPolicy.waitSeconds() > 0) {
            String detail = "It must stay as it is for "
                    + MessageFormatter.formatCount(selectionPolicy.waitSeconds(), "second") + ".";
            waitingFiles.forEach(file -> statusListener.accept(file.withStatus(Status.SETTLING, detail)));
            for (long remainingPollCount =
                            Duration.ofSeconds(selectionPolicy.waitSeconds()).dividedBy(CANCEL_POLL_INTERVAL);
                    remainingPollCount > 0;
                    remainingPollCount--) {
                monitor.cancelSignal().check();
                ParallelTasks.sleep(CANCEL_POLL_INTERVAL);
            }
            currentSnapshot = new DirectorySnapshot(landingDirectory);
        }
        List<String> missingFileNames = currentSnapshot.findMissingFileNames().stream()
                .filter(name -> !importedFiles.getImportedNames().contains(FileNameParser.normalizeName(name)))
                .toList();
        if (!missingFileNames.isEmpty()) {
            throw LandfallException.failed(
                    selectionPolicy.listFile() + " lists files that are not in " + landingDirectory.location() + ": "
                            + MessageFormatter.formatList(missingFileNames) + ". Nothing was imported.");
        }
        requireUnambiguousOrder(currentSnapshot, listedFiles);
        return processFiles(initialSnapshot, currentSnapshot, true);
    }

    /// Throws if the order of the pending files is ambiguous and can affect the table's values.
    private void requireUnambiguousOrder(DirectorySnapshot snapshot, List<CollectedFile> listedFiles) {
        if (landingDirectory.target().mode() == MergeMode.APPEND) {
            return;
        }
        Set<String> importedNames = listedFiles.stream()
                .filter(file -> file.status() == Status.ALREADY_IMPORTED)
                .map(CollectedFile::getName)
                .collect(Collectors.toSet());
        timeResolver.requireUnambiguousOrder(snapshot.listCandidateFiles().stream()
                .filter(entry -> !importedNames.contains(entry.getName()))
                .toList());
    }

    private DirectorySnapshot createSnapshot() {
        DirectorySnapshot snapshot = new DirectorySnapshot(landingDirectory);
        if (request.database().exists()) {
            snapshot.listCandidateFiles().stream()
                    .findFirst()
                    .ifPresent(firstEntry -> CatalogAccess.callForReading(
                            request.database(),
                            monitor,
                            catalog -> importedFiles.refresh(
                                    catalog,
                                    catalog.resolveSourceTable(SpecResolver.of(
                                                    createRequestBuilder(firstEntry)
                                                            .build(),
                                                    catalog)
                                            .getSpecOrPlaceholder()))));
        }
        return snapshot;
    }

    private List<CollectedFile> processFiles(
            DirectorySnapshot initialSnapshot, DirectorySnapshot currentSnapshot, boolean shouldImport) {
        List<CollectedFile> files = new ArrayList<>();
        CollectedFile blockingFile = null;
        for (StorageDirectory.FileEntry entry : timeResolver.sortOldestFirst(currentSnapshot.listCandidateFiles())) {
            CollectedFile file = new CollectedFile(
                    entry.file(),
                    entry.stamp().size(),
                    timeResolver.getFileTime(entry),
                    Status.WAITING,
                    currentSnapshot.isSelected(entry.getName())
                            ? List.of()
                            : List.of(Notice.of("It will be opened, to look for files that match.")),
                    null,
                    null);
            try {
                Optional<Run> previousRun = blockingFile != null && blockingFile.failure() != null
                        ? Optional.empty()
                        : importedFiles.findImportRun(entry);
                if (previousRun.isPresent()) {
                    file = handleAlreadyImported(
                            file,
                            new IncomingFile(landingDirectory, currentSnapshot, timeResolver, entry),
                            previousRun.get(),
                            shouldImport);
                } else if (blockingFile != null) {
                    file = file.withStatus(Status.HELD, "It comes after " + blockingFile.getName() + ".");
                } else if (!currentSnapshot.isUnchangedSince(initialSnapshot, entry)) {
                    file = file.withStatus(Status.CHANGING, "It is left for the next run.");
                } else if (!isFlagSatisfied(currentSnapshot, entry)) {
                    file = file.withStatus(
                            Status.NO_FLAG, "It waits for " + entry.getName() + selectionPolicy.flagSuffix() + ".");
                } else if (shouldImport && currentSnapshot.isPlaceholder(entry)) {
                    file = handlePlaceholder(
                            file, new IncomingFile(landingDirectory, currentSnapshot, timeResolver, entry));
                } else if (shouldImport) {
                    statusListener.accept(file.withStatus(Status.RUNNING, ""));
                    file = importFile(file, new IncomingFile(landingDirectory, currentSnapshot, timeResolver, entry));
                }
            } catch (LandfallException e) {
                file = file.withFailure(e);
            }
            blockingFile = blockingFile == null && file.status().blocksLaterFiles() ? file : blockingFile;
            files.add(file);
            if (shouldImport) {
                statusListener.accept(file);
            }
        }
        return files;
    }

    /// Returns whether `entry` has a valid flag file, or needs none. With `KEEP`, flag files also remain after an
    /// import, so a flag that was already used for an earlier file of the same name is ignored.
    private boolean isFlagSatisfied(DirectorySnapshot snapshot, StorageDirectory.FileEntry entry) {
        Optional<Run> previousRun = importedFiles
                .findLatestRunByName(entry.getName())
                .filter(_ -> landingDirectory.postImportAction() == LandingDirectory.PostImportAction.KEEP);
        return selectionPolicy.flagSuffix().isEmpty()
                || snapshot.findFlagFiles(entry.getName()).stream()
                        .map(flag -> flag.stamp().modified())
                        .anyMatch(flagModifiedTime -> previousRun.isEmpty()
                                || !flagModifiedTime.isBefore(entry.stamp().modified())
                                || flagModifiedTime.isAfter(previousRun.get().time()));
    }

    /// Marks `file` as already imported by `run`. Unless the post-import action is `KEEP`, that run was interrupted
    /// before it archived or deleted the file, so a real import completes that step.
    private CollectedFile handleAlreadyImported(
            CollectedFile file, IncomingFile incomingFile, Run run, boolean shouldImport) {
        List<String> messages =
                new ArrayList<>(List.of("On " + Run.localTime(run.time()) + ", by " + run.user() + "."));
        if (shouldImport
                && !request.dryRun()
                && landingDirectory.postImportAction() != LandingDirectory.PostImportAction.KEEP) {
            try (incomingFile) {
                incomingFile.openDataFiles();
                messages.addAll(Notice.listTexts(
                        incomingFile.applyPostImportAction(run.id(), run.time(), importedFiles.getImportedNames())));
            }
        }
        return file.withStatus(Status.ALREADY_IMPORTED, String.join(" ", messages));
    }

    /// Applies the post-import action to a placeholder without a run, so that it cannot block a later delivery.
    private CollectedFile handlePlaceholder(CollectedFile file, IncomingFile incomingFile) {
        List<String> messages = new ArrayList<>(
                List.of("It is empty, and " + selectionPolicy.listFile() + " names no file with data."));
        if (!request.dryRun()) {
            incomingFile.checkArchiveWritable();
            messages.addAll(Notice.listTexts(
                    incomingFile.applyPostImportAction(Run.newId(), Instant.now(), importedFiles.getImportedNames())));
        }
        return file.withStatus(Status.NO_DELIVERY, String.join(" ", messages));
    }

    private CollectedFile importFile(CollectedFile file, IncomingFile incomingFile) {
        try (incomingFile) {
            List<DataFile> dataFiles = incomingFile.openDataFiles();
            if (dataFiles.isEmpty()) {
                return file.withStatus(Status.IGNORED, "No file in it is for this table.");
            }
            ImportRequest fileRequest = createRequestBuilder(incomingFile.getFileEntry())
                    .invalidRowsFile(request.invalidRowsFile().apply(loadCount++))
                    .build();
            MergeTask<ImportRequest> task = new MergeTask<>(dataDirectory) {
                @Override
                MergeInput createInput(ImportRequest importRequest) {
                    return new IncomingFileMergeInput(
                            importRequest, dataFiles, incomingFile, importedFiles, file.time());
                }

                @Override
                Set<MergeViolation.Kind> getConsent(ImportRequest importRequest) {
                    return importRequest.consent();
                }
            };
            return request.dryRun() ? planMerge(file, task, fileRequest) : runMerge(file, task, fileRequest);
        } catch (IncomingFileMergeInput.AlreadyImportedException _) {
            return file.withStatus(Status.ALREADY_IMPORTED, "Another run has just taken it.");
        }
    }

    private CollectedFile planMerge(CollectedFile file, MergeTask<ImportRequest> task, ImportRequest fileRequest) {
        Review review = task.prepare(fileRequest, plannedReviews, monitor.listener(), monitor.cancelSignal());
        task.discard(review);
        if (!review.getUnwaivedViolations(fileRequest.consent()).isEmpty()) {
            List<Notice> reasons = review.listRefusalNotices(fileRequest.consent());
            return file.withOutcome(CollectedFile.getRefusalStatus(reasons), reasons, review);
        }
        plannedReviews.add(review);
        return file.withOutcome(Status.PLANNED, review.counts().describeMerge(), review);
    }

    private CollectedFile runMerge(CollectedFile file, MergeTask<ImportRequest> task, ImportRequest fileRequest) {
        ImportResult result = task.run(fileRequest, monitor.listener(), monitor.cancelSignal());
        return result.laterFailure() == null
                ? file.withOutcome(Status.IMPORTED, result.run().summary(), result)
                : file.withOutcome(Status.FAILED, result.laterFailure(), result);
    }

    private ImportRequest.Builder createRequestBuilder(StorageDirectory.FileEntry entry) {
        LandingDirectoryTarget target = landingDirectory.target();
        return ImportRequest.of(entry.file(), request.database())
                .baseTable(target.table().isEmpty() ? null : target.table())
                .specNamed(target.spec().isEmpty() ? null : target.spec())
                .existingTable(target.existingTable().isEmpty() ? null : target.existingTable())
                .keyColumns(target.key())
                .settings(settings -> target.applySavedOverrides(settings)
                        .withBatchSize(requireNonNullElse(request.batchSize(), settings.batchSize())))
                .thisRunOnly(target::applyRunOverrides)
                .answers(ControlTotalValidator.applyControlTotalsMode(
                        landingDirectory,
                        request.answers().withAllText(request.answers().allText() || target.allText())))
                .allowViolations(request.consent().apply(entry.getName()));
    }
}
