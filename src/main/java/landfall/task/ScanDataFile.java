package landfall.task;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.Notice;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.merge.MergeViolation;
import landfall.read.TableFile;
import landfall.scan.FileScan;
import landfall.scan.NearMiss;
import landfall.scan.Proposal;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.LoadSettings;
import landfall.spec.Question;
import landfall.storage.DataFile;
import org.jspecify.annotations.Nullable;

/// Scans every row of a file, infers its spec, and optionally saves the spec.
public final class ScanDataFile {
    /// The file to scan, and the options for the scan.
    ///
    /// @param keyColumns the key columns, or null to infer a key
    /// @param saveAs the key to save the spec under in `database`, or null to open no database
    public record Request(
            DataFile file,
            String baseTable,
            Answers answers,
            @Nullable List<String> keyColumns,
            LoadSettings settings,
            @Nullable String saveAs,
            @Nullable DatabaseAddress database,
            String comment) {
        public static Request of(DataFile file) {
            return new Request(
                    file,
                    DataFileSpec.baseTableFor(file.name()),
                    Answers.NONE,
                    null,
                    LoadSettings.DEFAULT,
                    null,
                    null,
                    "");
        }

        public Request withSettings(LoadSettings newSettings) {
            return new Request(file, baseTable, answers, keyColumns, newSettings, saveAs, database, comment);
        }
    }

    /// The inferred spec and the findings of the scan.
    ///
    /// @param nearMisses the near misses, by column name
    /// @param refusal the reason why the spec cannot be saved, or empty
    public record Result(
            FileScan scan,
            DataFileSpec spec,
            List<Question> questions,
            List<Notice> typedNotices,
            Map<String, NearMiss> nearMisses,
            Optional<String> refusal,
            Optional<SavedSpec> savedSpec) {
        public List<String> notices() {
            return Notice.formatWithOptions(typedNotices);
        }
    }

    private ScanDataFile() {}

    public static Result run(Request request, ProgressListener listener, CancelSignal cancel) {
        ProgressMonitor monitor = new ProgressMonitor(listener, cancel);
        TableFile file = TableFile.open(request.file(), request.answers(), null);
        FileScan scan =
                FileScan.of(file, request.keyColumns() == null ? Set.of(FileScan.Option.KEYS) : Set.of(), monitor);
        Proposal proposal = scan.proposeSpec(request.baseTable(), request.answers());
        DataFileSpec spec = proposal.spec().withSettings(request.settings());
        if (request.keyColumns() != null) {
            spec = spec.withKeyColumns(request.keyColumns());
        }
        Map<String, NearMiss> nearMisses = scan.findNearMisses(spec, request.answers());
        List<Notice> notices = new ArrayList<>(file.listNotices());
        notices.addAll(scan.getStatistics().listNotices());
        notices.addAll(proposal.notices());
        notices.addAll(scan.getKeySuggestion().nearMissNotices().stream()
                .map(Notice::of)
                .toList());
        Optional<String> refusal = InvalidRowLimit.findViolation(
                        scan.getStatistics().getMalformedRowCount(), request.settings(), scan.getFirstInvalidRows())
                .map(MergeViolation::message);
        Optional<SavedSpec> savedSpec = Optional.empty();
        if (request.saveAs() != null && refusal.isEmpty()) {
            // A totals row or a truncated value would distort the saved column types.
            Question.requireNone(scan.getStatistics().listQuestions());
            savedSpec = Optional.of(saveSpec(request, spec.withNames(request.saveAs(), request.baseTable()), monitor));
        }
        return new Result(
                scan,
                savedSpec.map(SavedSpec::spec).orElse(spec),
                Stream.concat(scan.getStatistics().listQuestions().stream(), proposal.questions().stream())
                        .toList(),
                notices,
                nearMisses,
                refusal,
                savedSpec);
    }

    private static SavedSpec saveSpec(Request request, DataFileSpec scannedSpec, ProgressMonitor monitor) {
        DatabaseAddress address = requireNonNull(request.database(), "database must not be null when saveAs is set");
        scannedSpec.validated();
        try (Database db = address.open(monitor)) {
            SpecStore specStore = Catalog.openForWriting(address, db, monitor).getSpecStore();
            DataFileSpec spec = specStore
                    .findLatestVersion(scannedSpec.key())
                    .map(previousVersion ->
                            inheritFromPreviousSpec(previousVersion.spec(), scannedSpec, request.keyColumns() == null))
                    .orElse(scannedSpec);
            return specStore.save(spec, SpecStore.LATEST, request.comment());
        }
    }

    /// Copies the column descriptions, and the rules of columns whose type is unchanged, from `previousSpec` to
    /// `scannedSpec`. If `keepKey` is set and the previous key's columns still exist, keeps that key instead of the
    /// newly inferred one.
    private static DataFileSpec inheritFromPreviousSpec(
            DataFileSpec previousSpec, DataFileSpec scannedSpec, boolean keepKey) {
        DataFileSpec annotatedSpec = scannedSpec.withEachColumn(column -> previousSpec
                .column(column.name())
                .map(previousColumn -> column.with(builder -> {
                    builder.description = previousColumn.description();
                    builder.rules = previousColumn.type() == builder.type ? previousColumn.rules() : builder.rules;
                }))
                .orElse(column));
        return keepKey
                        && previousSpec.keyNames().stream()
                                .allMatch(key -> scannedSpec.column(key).isPresent())
                ? annotatedSpec.withKeyColumns(previousSpec.keyNames()).withKeyConfirmed(previousSpec.keyConfirmed())
                : annotatedSpec;
    }
}
