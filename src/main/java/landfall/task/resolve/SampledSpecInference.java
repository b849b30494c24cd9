package landfall.task.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import landfall.base.Notice;
import landfall.base.ProgressMonitor;
import landfall.load.ColumnLoadStatistics;
import landfall.read.RowSource;
import landfall.scan.FileScan;
import landfall.scan.Proposal;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;

/// Infers an initial spec from the first rows of a large file, so that the file is read only once. The load verifies
/// the spec: it must encounter no value of another type and no duplicate key. It also measures the actual widths and
/// nullability.
public final class SampledSpecInference {

    private static final int SAMPLE_CELL_COUNT = 100_000;
    /// The largest text width for which every supported database uses its short text type.
    private static final int RELAXED_TEXT_WIDTH = 4000;

    private final FileScan sampleScan;
    private final Proposal proposal;

    private SampledSpecInference(FileScan sampleScan, Proposal proposal) {
        this.sampleScan = sampleScan;
        this.proposal = proposal;
    }

    /// Scans the first `SAMPLE_CELL_COUNT` cells. Returns empty if a full scan is needed: the file is small,
    /// `answers` requests value shaping, or the sample has a question or near miss that only a full scan can report
    /// exactly.
    static Optional<SampledSpecInference> of(RowSource source, String baseTable, Answers answers, boolean findKey) {
        if (answers.shapeValues() || !source.getTableFile().isLarge()) {
            return Optional.empty();
        }
        FileScan sampleScan = FileScan.of(
                source.withRowLimit(SAMPLE_CELL_COUNT / source.getColumnCount()),
                findKey ? Set.of(FileScan.Option.KEYS) : Set.of(),
                ProgressMonitor.createSilent());
        Proposal proposal = sampleScan.proposeSpec(baseTable, answers);
        boolean unambiguous = proposal.questions().isEmpty()
                && sampleScan.getKeySuggestion().nearMissNotices().isEmpty()
                && sampleScan.findNearMisses(proposal.spec(), answers).isEmpty();
        return unambiguous ? Optional.of(new SampledSpecInference(sampleScan, proposal)) : Optional.empty();
    }

    public DataFileSpec getSpec() {
        return proposal.spec();
    }

    public List<Notice> getNotices() {
        return proposal.notices();
    }

    /// Returns `spec` with every non-key column nullable and at least `RELAXED_TEXT_WIDTH` wide, to accept nulls
    /// and longer text after the sample.
    public static DataFileSpec relaxConstraints(DataFileSpec spec) {
        return spec.withEachColumn(column -> column.key()
                ? column
                : column.with(builder -> {
                    builder.nullable = true;
                    builder.width = Math.max(builder.width, RELAXED_TEXT_WIDTH);
                }));
    }

    /// Returns `spec` with the widths and nullability from `statistics`. Returns empty if a column that was empty
    /// in the sample has values, or if the load found a null marker or two-digit year that the sample's notices do
    /// not cover.
    public Optional<DataFileSpec> applyLoadStatistics(DataFileSpec spec, ColumnLoadStatistics statistics) {
        List<ColumnSpec> columns = new ArrayList<>();
        for (int fieldIndex = 0; fieldIndex < spec.columns().size(); fieldIndex++) {
            ColumnSpec column = spec.columns().get(fieldIndex);
            int maxLength = statistics.getMaxLength(fieldIndex);
            if ((maxLength > 0 && !sampleScan.hasValues(fieldIndex)) || lacksNotice(fieldIndex, column, statistics)) {
                return Optional.empty();
            }
            boolean hasNulls = statistics.hasNulls(fieldIndex);
            columns.add(column.with(builder -> {
                builder.nullable |= hasNulls;
                builder.width = Math.max(builder.width, ColumnSpec.widthFor(maxLength));
            }));
        }
        return Optional.of(spec.withColumns(columns));
    }

    private boolean lacksNotice(int fieldIndex, ColumnSpec column, ColumnLoadStatistics statistics) {
        return !statistics.getNullMarkers(fieldIndex).stream()
                        .allMatch(marker -> sampleScan.hasNullMarker(fieldIndex, column, marker))
                || (statistics.hasTwoDigitYears(fieldIndex) && !sampleScan.hasTwoDigitYears(fieldIndex, column));
    }
}
