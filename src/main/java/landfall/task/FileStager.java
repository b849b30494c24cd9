package landfall.task;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.Notice;
import landfall.base.ParallelTasks;
import landfall.catalog.Run;
import landfall.load.ColumnLoadStatistics;
import landfall.load.MultiFileBatchSource;
import landfall.scan.ValueNotices;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.Question;
import landfall.task.resolve.SampledSpecInference;
import landfall.task.resolve.SpecReconciler;
import org.jspecify.annotations.Nullable;

/// Loads one file into the Import table. If a spec is available, the file is loaded optimistically, and is scanned to
/// widen the spec only if a value does not conform. A large file without a spec is loaded the same way, with a spec
/// inferred from a sample. The entries of a zip archive are loaded together.
final class FileStager {
    private final ImportRequest request;
    private final @Nullable EarlyLoad earlyLoad;
    private final SpecReconciler reconciler;
    private final FileLoader loader;
    private List<MultiFileBatchSource.Part> parts = List.of();

    /// A completed load and the specs that it used.
    ///
    /// @param spec the spec to save
    /// @param effectiveSpec `spec` with this run's settings and this database's limits applied
    /// @param notices the notices about values that no scan has already reported
    private record LoadedFile(
            DataFileSpec spec, DataFileSpec effectiveSpec, FileLoader.Result loadResult, List<Notice> notices) {}

    /// @param earlyLoad a load that may already hold the rows, or null
    FileStager(ImportRequest request, SpecReconciler reconciler, FileLoader loader, @Nullable EarlyLoad earlyLoad) {
        this.request = request;
        this.reconciler = reconciler;
        this.loader = loader;
        this.earlyLoad = earlyLoad;
    }

    /// Returns the read statistics of each file, or an empty list before `stageRows` is called.
    List<MultiFileBatchSource.Part> getParts() {
        return parts;
    }

    StagedImport stageRows() {
        CancelSignal hashCancelSignal = new CancelSignal();
        // A local file is hashed concurrently. An S3 object is hashed while it is read for the load.
        Future<String> hashFuture = request.file().path().isPresent()
                ? ParallelTasks.startTask(() -> request.file().sha256(hashCancelSignal))
                : null;
        try {
            LoadedFile loadedFile = reconciler
                    .inferFromSample()
                    .flatMap(this::tryLoadWithSampledSpec)
                    .orElseGet(this::loadWithResolvedSpec);
            FileLoader.Result loadResult = loadedFile.loadResult;
            parts = loadResult.parts();
            Run.Input input = new Run.Input(
                    request.file().name(),
                    hashFuture == null
                            ? request.file().sha256(loader.monitor().cancelSignal())
                            : ParallelTasks.awaitResult(hashFuture),
                    null);
            if (reconciler.getFile().hasChanged()) {
                throw request.file().changedWhileRead();
            }
            Question.requireNone(parts.stream()
                    .flatMap(part -> part.statistics().listQuestions().stream())
                    .toList());
            return new StagedImport(
                    loadedFile.effectiveSpec,
                    reconciler.createPendingVersion(loadedFile.spec),
                    loader.createFieldMapping(loadedFile.effectiveSpec),
                    loadResult.toRunCounts(request.corrections().size()),
                    loadResult.distinctKeys(),
                    input,
                    Stream.of(
                                    reconciler.getNotices(),
                                    loadedFile.notices,
                                    MultiFileValidator.createNotices(parts, loadResult.supersededRowCount()),
                                    reconciler.getApprovalNotices())
                            .flatMap(List::stream)
                            .distinct()
                            .toList(),
                    reconciler.describeSpecChanges(loadedFile.spec),
                    reconciler.getTypeOffers(),
                    loader.findTotalsMismatches(loadResult));
        } finally {
            hashCancelSignal.cancel();
        }
    }

    private LoadedFile loadWithResolvedSpec() {
        DataFileSpec initialSpec = reconciler.resolveInitialSpec();
        return tryLoad(reconciler.prepareFirstAttempt(initialSpec))
                .or(() -> tryLoad(reconciler.fitSpec(initialSpec)))
                .orElseThrow();
    }

    /// Loads the file with `spec`. Returns empty if the file has not been scanned and a value does not conform.
    private Optional<LoadedFile> tryLoad(DataFileSpec spec) {
        DataFileSpec effectiveSpec = reconciler.toEffectiveSpec(spec);
        boolean scanned = reconciler.hasScanned();
        return Optional.ofNullable(earlyLoad)
                .flatMap(load -> load.transferTo(loader, effectiveSpec))
                .or(() -> loader.loadImportTable(effectiveSpec, !scanned))
                .map(loadResult -> new LoadedFile(
                        spec, effectiveSpec, loadResult, scanned ? List.of() : createValueNotices(loadResult)));
    }

    /// Returns the notices that a scan would have produced for the null markers and two-digit years in
    /// `loadResult`.
    private static List<Notice> createValueNotices(FileLoader.Result loadResult) {
        ColumnLoadStatistics columnStatistics = requireNonNull(loadResult.columnStatistics());
        ValueNotices notices = new ValueNotices();
        for (int i = 0; i < loadResult.fields().columns().size(); i++) {
            ColumnSpec column = loadResult.fields().columns().get(i);
            notices.addNullMarkerNotices(
                    column, columnStatistics.getNullMarkers(i).stream().sorted());
            if (columnStatistics.hasTwoDigitYears(i)) {
                notices.addTwoDigitYearNotice(column);
            }
        }
        return notices.listNotices();
    }

    /// Loads the file with the spec inferred from its first rows. Returns empty if the remaining rows contradict
    /// that spec.
    private Optional<LoadedFile> tryLoadWithSampledSpec(SampledSpecInference inference) {
        List<Notice> earlierNotices = reconciler.getNotices();
        DataFileSpec sampledSpec = reconciler.applyRequestOverrides(inference.getSpec());
        Optional<LoadedFile> verifiedFile = loader.loadImportTable(
                        reconciler.toEffectiveSpec(SampledSpecInference.relaxConstraints(sampledSpec)), true)
                .filter(loadResult -> request.keyColumns() != null || loadResult.distinctKeys())
                .flatMap(loadResult -> inference
                        .applyLoadStatistics(sampledSpec, requireNonNull(loadResult.columnStatistics()))
                        .map(spec -> new LoadedFile(
                                spec, reconciler.toEffectiveSpec(spec), loadResult, inference.getNotices())));
        if (verifiedFile.isEmpty()) {
            reconciler.retainNotices(earlierNotices);
        }
        return verifiedFile;
    }
}
