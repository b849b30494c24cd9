package landfall.task.resolve;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.Notice;
import landfall.catalog.Catalog;
import landfall.catalog.SavedSpec;
import landfall.catalog.SpecStore;
import landfall.catalog.TableMetadataStore;
import landfall.db.TableName;
import landfall.merge.TargetTable;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.SpecDiff;
import landfall.spec.ValueFormat;
import org.jspecify.annotations.Nullable;

/// Restricts a run to the approved version of its spec. Changes that the file or the request would make to that version
/// are saved as a draft for review, not applied.
public final class ApprovalPolicy {
    private final Catalog catalog;
    private final @Nullable SavedSpec approvedVersion;
    private final TargetTable target;
    private final String fileName;
    private final boolean dryRun;
    private List<Notice> notices = List.of();

    /// Throws if the target table accepts only approved specs and the resolved spec has no approved version.
    ApprovalPolicy(Catalog catalog, SpecResolver specResolver, TargetTable target, String fileName, boolean dryRun) {
        this.catalog = catalog;
        this.target = target;
        this.fileName = fileName;
        this.dryRun = dryRun;
        approvedVersion =
                specResolver.savedSpec() != null && specResolver.savedSpec().isApproved()
                        ? specResolver.savedSpec()
                        : null;
        if (approvedVersion == null) {
            requireApprovalOptional(
                    catalog, target.name(), "the spec " + specResolver.key() + " has no approved version");
        }
    }

    public static void requireApprovalOptional(Catalog catalog, TableName tableName, String reason) {
        if (catalog.getTableMetadataStore().hasKey(tableName, TableMetadataStore.MetadataKey.APPROVED_SPECS_ONLY)) {
            throw LandfallException.refused(
                    "The spec is not approved", tableName + " accepts approved specs only, and " + reason + ".");
        }
    }

    boolean isEnforced() {
        return approvedVersion != null;
    }

    List<Notice> getNotices() {
        return notices;
    }

    /// Returns the approved spec, or `requestedSpec` if no version is approved. If the requested spec only widens
    /// the approved one, this adds a notice and the rows that need the wider spec become invalid. Any other
    /// difference refuses the run.
    DataFileSpec enforceApprovedSpec(DataFileSpec requestedSpec) {
        if (approvedVersion == null) {
            return requestedSpec;
        }
        // Approving a spec also confirms its key.
        DataFileSpec approvedSpec = target.conformSpec(approvedVersion.spec().withKeyConfirmed(true))
                .withOpenFormatsFrom(requestedSpec);
        DataFileSpec driftedSpec = requestedSpec.withKeyConfirmed(true).withSettings(approvedSpec.settings());
        boolean sameFormat =
                approvedSpec.format().overriddenBy(driftedSpec.format()).equals(approvedSpec.format());
        List<SpecDiff.Change> drift = SpecDiff.compareSpecs(
                approvedSpec, sameFormat ? driftedSpec.withFormat(approvedSpec.format()) : driftedSpec);
        if (drift.isEmpty()) {
            return approvedSpec;
        }
        String message = fileName + " differs from the approved version " + approvedVersion.version() + " of the spec "
                + approvedSpec.key() + ": "
                + drift.stream().map(SpecDiff.Change::describe).collect(joining("; ")) + ". That is not applied. "
                + (dryRun
                        ? "A real run saves it as a draft for review."
                        : "It is saved for review as draft version "
                                + catalog.getSpecStore()
                                        .save(driftedSpec, SpecStore.LATEST, "Drift in " + fileName)
                                        .version()
                                + ".");
        if (!isOnlyWider(approvedSpec, driftedSpec)) {
            throw LandfallException.refused("The file differs from the approved spec", message);
        }
        notices = List.of(Notice.of(message));
        return approvedSpec;
    }

    private static boolean isOnlyWider(DataFileSpec approvedSpec, DataFileSpec driftedSpec) {
        return approvedSpec.sourceTable().equalsIgnoreCase(driftedSpec.sourceTable())
                && approvedSpec.columns().size() == driftedSpec.columns().size()
                && IntStream.range(0, approvedSpec.columns().size()).allMatch(i -> {
                    ColumnSpec approvedColumn = approvedSpec.columns().get(i);
                    ColumnSpec driftedColumn = driftedSpec.columns().get(i);
                    ValueFormat approvedFormat = approvedColumn.format();
                    return approvedColumn.header().equals(driftedColumn.header())
                            && approvedColumn.name().equals(driftedColumn.name())
                            && approvedColumn.type() == driftedColumn.type()
                            && approvedColumn.key() == driftedColumn.key()
                            && approvedColumn.load() == driftedColumn.load()
                            && approvedColumn.optional() == driftedColumn.optional()
                            && approvedFormat
                                    .zeroPadding()
                                    .equals(driftedColumn.format().zeroPadding())
                            && approvedFormat.dateOrder()
                                    == driftedColumn.format().dateOrder()
                            && approvedFormat.decimalMark()
                                    == driftedColumn.format().decimalMark();
                });
    }
}
