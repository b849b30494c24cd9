package landfall.task.resolve;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.base.ProgressMonitor;
import landfall.base.Remedy;
import landfall.catalog.Catalog;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.merge.TargetTable;
import landfall.read.RowSource;
import landfall.read.TableFile;
import landfall.scan.FileScan;
import landfall.scan.Proposal;
import landfall.spec.Answers;
import landfall.spec.ColumnMatch;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.Question;
import landfall.spec.SpecDiff;
import landfall.storage.DataFile;
import org.jspecify.annotations.Nullable;

/// Determines the spec to load a file with, from the request, the saved spec, the target table and the file's contents.
/// Scans the file only when necessary.
public final class SpecReconciler {
    private final SpecRequest request;
    private final Catalog catalog;
    private final ProgressMonitor monitor;
    private final SpecResolver specResolver;
    private final TargetTable target;
    private final ApprovalPolicy approvalPolicy;
    private final TableFile file;
    private final List<TableFile> laterFiles;
    private final Set<Notice> notices = new LinkedHashSet<>();
    private final Set<Proposal.TypeSuggestion> offers = new LinkedHashSet<>();
    private @Nullable FileScan scan;

    /// @param dataFiles the request's file, or its entries if it is a zip archive, oldest first
    public SpecReconciler(
            SpecRequest request,
            SpecResolver specResolver,
            List<DataFile> dataFiles,
            Catalog catalog,
            ProgressMonitor monitor,
            boolean dryRun) {
        this.request = request;
        this.catalog = catalog;
        this.monitor = monitor;
        this.specResolver = specResolver;
        target = TargetTable.of(catalog, specResolver.getSpecOrPlaceholder());
        // A wizard review (`basedOn` is set) precedes a real run, so it is not treated as a dry run: its drift is also
        // saved as a draft for the data steward.
        approvalPolicy = new ApprovalPolicy(
                catalog, specResolver, target, request.file().name(), dryRun && request.basedOn() == SpecStore.LATEST);
        scan = request.scan() == null || request.scan().getFile().hasChanged() ? null : request.scan();
        if (scan == null && request.scan() != null && !request.corrections().isEmpty()) {
            throw LandfallException.failed(
                    request.file().name() + " has changed since its rows were corrected. Open it again.");
        }
        file = requireUnambiguousFormat(scan == null ? openTableFile(dataFiles.getFirst()) : scan.getFile())
                .withCorrections(request.corrections());
        laterFiles = dataFiles.stream()
                .skip(1)
                .map(this::openTableFile)
                .map(this::requireUnambiguousFormat)
                .toList();
        laterFiles.forEach(this::requireSameColumns);
    }

    private void requireSameColumns(TableFile laterFile) {
        if (!getNormalizedHeaders(laterFile).equals(getNormalizedHeaders(file))) {
            throw LandfallException.refused(
                            "The files of the zip have different columns",
                            laterFile.getName() + " does not have the columns of " + file.getName()
                                    + " in the same order, so the two cannot be loaded as one. Choose the files for this table"
                                    + " with a pattern, or unzip them.")
                    .withRemedy(Remedy.Action.SET_FILE_PATTERN);
        }
    }

    private static List<String> getNormalizedHeaders(TableFile tableFile) {
        return tableFile.listColumnHeaders().stream()
                .map(MessageFormatter::normalizeName)
                .toList();
    }

    private TableFile openTableFile(DataFile dataFile) {
        return TableFile.open(dataFile, request.answers(), specResolver.spec());
    }

    private TableFile requireUnambiguousFormat(TableFile tableFile) {
        Question.requireNone(tableFile.listQuestions());
        notices.addAll(tableFile.listNotices());
        return tableFile;
    }

    public TableFile getFile() {
        return file;
    }

    /// Returns the first file, followed by the other files of its zip archive.
    public List<RowSource> getSources() {
        return Stream.<RowSource>concat(Stream.of(file), laterFiles.stream()).toList();
    }

    /// Returns whether the file has been fully scanned. If so, a value that does not conform to the spec only makes
    /// its row invalid.
    public boolean hasScanned() {
        return scan != null;
    }

    /// Infers a spec from the first rows. Returns empty unless this is the first import of a single, large,
    /// unscanned file whose sample is unambiguous.
    public Optional<SampledSpecInference> inferFromSample() {
        return isFirstImport() && scan == null && laterFiles.isEmpty()
                ? SampledSpecInference.of(
                        file, specResolver.baseTable(), request.answers(), request.keyColumns() == null)
                : Optional.empty();
    }

    private boolean isFirstImport() {
        return specResolver.spec() == null && target.table() == null;
    }

    /// Returns the requested, saved or inferred spec, with the request's overrides applied and conformed to the
    /// target table.
    public DataFileSpec resolveInitialSpec() {
        return target.conformSpec(
                applyRequestOverrides(specResolver.spec() == null ? inferSpec() : specResolver.spec()));
    }

    /// Returns the spec for the first load attempt: `initialSpec` fitted to the files if they need a scan anyway,
    /// otherwise `initialSpec` unchanged.
    public DataFileSpec prepareFirstAttempt(DataFileSpec initialSpec) {
        DataFileSpec spec =
                !isFirstImport() && (scan != null || needsScan(initialSpec)) ? fitSpec(initialSpec) : initialSpec;
        for (TableFile laterFile : laterFiles) {
            spec = fitSpec(scanFile(laterFile, Set.of()), spec);
        }
        return spec;
    }

    public List<Notice> getNotices() {
        return List.copyOf(notices);
    }

    /// Removes all notices except `earlierNotices`, to discard those about an abandoned spec.
    public void retainNotices(List<Notice> earlierNotices) {
        notices.retainAll(earlierNotices);
    }

    public List<Notice> getApprovalNotices() {
        return approvalPolicy.getNotices();
    }

    public List<Proposal.TypeSuggestion> getTypeOffers() {
        return List.copyOf(offers);
    }

    /// Returns the column differences between the saved spec and `spec`. Returns an empty list if no spec is saved
    /// or approval is enforced.
    public List<String> describeSpecChanges(DataFileSpec spec) {
        return specResolver.savedSpec() == null || approvalPolicy.isEnforced()
                ? List.of()
                : SpecDiff.compareColumns(specResolver.savedSpec().spec(), spec).stream()
                        .map(SpecDiff.Change::describe)
                        .toList();
    }

    /// Creates the spec for a table that has none: from the table's columns if it is an external table, otherwise
    /// from a scan.
    private DataFileSpec inferSpec() {
        if (!target.managed()) {
            return deriveSpecFromTable();
        }
        FileScan fileScan = getOrRunScan(request.keyColumns() == null ? Set.of(FileScan.Option.KEYS) : Set.of());
        Proposal proposal = fileScan.proposeSpec(specResolver.baseTable(), request.answers());
        Question.requireNone(proposal.questions());
        notices.addAll(proposal.notices());
        fileScan.findNearMisses(proposal.spec(), request.answers())
                .forEach((column, nearMiss) -> notices.add(Notice.of(column + " is " + nearMiss.description() + ".")));
        notices.addAll(fileScan.getKeySuggestion().nearMissNotices().stream()
                .map(Notice::of)
                .toList());
        return proposal.spec().withExistingTable(specResolver.existingTable());
    }

    private DataFileSpec deriveSpecFromTable() {
        DataFileSpec spec = specResolver
                .getSpecOrPlaceholder()
                .withFormat(file.getFormat())
                .withColumns(target.toColumnSpecs())
                .withKeyConfirmed(true);
        ColumnMatch match = matchColumns(spec);
        // If every header is matched, no unmatched table column can have been renamed in the file, so those columns are
        // optional.
        List<ColumnSpec> unmappedColumns =
                match.getUnmatchedFieldIndexes().isEmpty() ? match.getMissingColumns() : List.of();
        return spec.withEachColumn(
                column -> unmappedColumns.contains(column) ? column.with(builder -> builder.optional = true) : column);
    }

    public DataFileSpec applyRequestOverrides(DataFileSpec spec) {
        DataFileSpec overriddenSpec = spec.withSettings(request.settings().apply(spec.settings()))
                .withFormat(
                        request.columns().isEmpty()
                                ? spec.format().overriddenBy(selectPersistentChoices())
                                : file.getFormat());
        return request.keyColumns() == null ? overriddenSpec : overriddenSpec.withKeyColumns(request.keyColumns());
    }

    /// Returns the requested format, without a sheet that was chosen for this file only.
    private FileFormat selectPersistentChoices() {
        FileFormat requestedFormat = request.answers().format();
        return file.getFormat().isChosen(FileFormat.Setting.SHEET)
                ? requestedFormat
                : requestedFormat.release(FileFormat.Setting.SHEET);
    }

    private ColumnMatch matchColumns(DataFileSpec spec) {
        return new ColumnMatch(
                spec.columns(),
                file.listColumnHeaders(),
                file.hasHeader(),
                request.answers().mapping());
    }

    private boolean needsScan(DataFileSpec spec) {
        Answers answers = request.answers();
        return answers.shapeValues()
                || !laterFiles.isEmpty()
                || !answers.mapping().isEmpty()
                || !answers.absent().isEmpty()
                || !matchColumns(spec).isExact();
    }

    private FileScan getOrRunScan(Set<FileScan.Option> extras) {
        if (scan == null) {
            scan = scanFile(file, extras);
        }
        return scan;
    }

    /// Scans `tableFile`. Throws if it has a question about its rows, whose answer could change the column types.
    private FileScan scanFile(TableFile tableFile, Set<FileScan.Option> options) {
        FileScan fileScan = FileScan.of(tableFile, options, monitor);
        Question.requireNone(fileScan.getStatistics().listQuestions());
        return fileScan;
    }

    /// Returns `spec` widened to accept the values that a scan of the file finds.
    public DataFileSpec fitSpec(DataFileSpec spec) {
        return fitSpec(getOrRunScan(Set.of()), spec);
    }

    private DataFileSpec fitSpec(FileScan fileScan, DataFileSpec spec) {
        Proposal proposal = fileScan.fitSpec(spec, request.answers());
        Question.requireNone(proposal.questions());
        notices.addAll(proposal.notices());
        if (target.managed() && !approvalPolicy.isEnforced()) {
            offers.addAll(proposal.typeSuggestions());
        }
        return target.conformSpec(proposal.spec());
    }

    /// Returns `spec` with the approval policy, the database's type limits and the request's `thisRunOnly` settings
    /// applied.
    public DataFileSpec toEffectiveSpec(DataFileSpec spec) {
        DataFileSpec allowedSpec = approvalPolicy.enforceApprovedSpec(spec.validated());
        DataFileSpec effectiveSpec = catalog.getDatabase()
                .getDialect()
                .applyLimits(allowedSpec)
                .withSettings(request.thisRunOnly().apply(spec.settings()));
        SpecDiff.compareColumns(allowedSpec, effectiveSpec)
                .forEach(change -> notices.add(Notice.of(change.describe() + ", since "
                        + catalog.getDatabase().getDialect().getProductName()
                        + " could not hold its values exactly.")));
        List<String> skippedColumnNames = effectiveSpec.columns().stream()
                .filter(column -> !column.load())
                .map(ColumnSpec::name)
                .toList();
        if (!skippedColumnNames.isEmpty()) {
            notices.add(Notice.of("Not loaded: " + MessageFormatter.formatList(skippedColumnNames) + "."));
        }
        return effectiveSpec;
    }

    public PendingSpecVersion createPendingVersion(DataFileSpec spec) {
        SavedSpec savedSpec = specResolver.savedSpec();
        boolean edited = request.basedOn() != SpecStore.LATEST && !approvalPolicy.isEnforced();
        if (edited
                && savedSpec != null
                && request.basedOn() != savedSpec.version()
                && !savedSpec.spec().equals(spec)) {
            throw SpecStore.createVersionConflictError(savedSpec);
        }
        int latestVersion = catalog.getSpecStore()
                .findLatestVersion(specResolver.key())
                .map(SavedSpec::version)
                .orElse(0);
        return new PendingSpecVersion(
                approvalPolicy.isEnforced() ? null : spec,
                savedSpec == null ? 0 : savedSpec.version(),
                approvalPolicy.isEnforced() ? latestVersion : specResolver.getLatestVersion());
    }
}
