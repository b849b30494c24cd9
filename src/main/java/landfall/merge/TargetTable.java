package landfall.merge;

import static java.util.Objects.requireNonNull;

import java.util.List;
import landfall.base.LandfallException;
import landfall.base.Remedy;
import landfall.catalog.Catalog;
import landfall.catalog.TableMetadataStore;
import landfall.db.Table;
import landfall.db.TableColumn;
import landfall.db.TableName;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.ValueFormat;
import org.jspecify.annotations.Nullable;

/// The current state of the table that a spec merges into.
///
/// @param table null if the table does not exist yet
/// @param managed whether Landfall created the table or will create it, and so may alter it freely
public record TargetTable(TableName name, @Nullable Table table, boolean managed) {
    public static TargetTable of(Catalog catalog, DataFileSpec spec) {
        TableName name = catalog.resolveSourceTable(spec);
        if (catalog.isInternalTable(name)
                || name.equalsIgnoreCase(catalog.getDatabase().getWorkTables().locateImportTable(spec.baseTable()))) {
            throw LandfallException.usage(
                    name + " is one of Landfall's work tables, so nothing can be merged into it.");
        }
        Table table = spec.existingTable() == null
                ? catalog.getDatabase().findTable(name).orElse(null)
                : catalog.getDatabase().requireTable(name);
        return new TargetTable(
                name,
                table,
                table == null
                        || catalog.getTableMetadataStore().hasKey(name, TableMetadataStore.MetadataKey.OWN_SOURCE));
    }

    /// Returns a copy with `managed` false, so that the table's existing columns and key are not altered.
    public TargetTable asUnmanaged() {
        return new TargetTable(name, table, false);
    }

    /// Returns a column spec for each column of the existing table except the audit columns. Columns that the
    /// database generates have `load` false.
    public List<ColumnSpec> toColumnSpecs() {
        Table existingTable = requireNonNull(table);
        return existingTable.columns().stream()
                .filter(column -> !ColumnNames.isAuditColumn(column.getName()))
                .map(column -> column.spec().with(c -> {
                    c.key = column.isWritable() && existingTable.primaryKey().contains(column.getName());
                    c.load = column.isWritable();
                    c.reason = "The table's column is " + column.sqlType() + ".";
                }))
                .toList();
    }

    /// Adapts `spec` to the existing table. An unmanaged table determines the types, sizes and nullability; a
    /// managed table determines only the types that the user has not pinned. If every primary key column is loaded,
    /// the primary key replaces an unconfirmed key. Returns `spec` if the table does not exist.
    public DataFileSpec conformSpec(DataFileSpec spec) {
        Table existingTable = table;
        if (existingTable == null) {
            return spec;
        }
        DataFileSpec conformedSpec = spec.withEachColumn(column -> existingTable
                .findColumn(column.name())
                .filter(_ -> column.load())
                .map(tableColumn -> managed
                        ? conformToManagedColumn(column, tableColumn)
                        : conformToUnmanagedColumn(column, tableColumn))
                .orElse(column));
        boolean keyIsLoaded = !existingTable.primaryKey().isEmpty()
                && existingTable.primaryKey().stream()
                        .allMatch(key -> conformedSpec
                                .column(key)
                                .filter(ColumnSpec::load)
                                .isPresent());
        return !conformedSpec.keyConfirmed() && keyIsLoaded
                ? conformedSpec.withKeyColumns(existingTable.primaryKey())
                : conformedSpec;
    }

    private static ColumnSpec conformToManagedColumn(ColumnSpec column, TableColumn tableColumn) {
        return tableColumn.isSameKind(column) || column.pinned().contains(ColumnSpec.Pin.TYPE)
                ? column
                : copyWithTableType(column, tableColumn);
    }

    private ColumnSpec conformToUnmanagedColumn(ColumnSpec column, TableColumn tableColumn) {
        if (!tableColumn.isWritable()) {
            if (column.key()) {
                throw LandfallException.refused(name + " fills " + tableColumn.getName()
                                + " itself, so it cannot be the key. Choose another.")
                        .withRemedy(Remedy.Action.CHANGE_KEY);
            }
            return column.with(c -> c.load = false);
        }
        ColumnSpec tableColumnSpec = tableColumn.spec();
        return (tableColumn.isSameKind(column) ? column : copyWithTableType(column, tableColumn)).with(c -> {
            if (tableColumn.hasSizeLimit()) {
                // A smaller width that the user pinned takes precedence.
                boolean hasSmallerPinnedWidth = c.pinned.contains(ColumnSpec.Pin.WIDTH)
                        && c.width <= tableColumnSpec.width()
                        && c.type.isText();
                c.width = hasSmallerPinnedWidth ? c.width : tableColumnSpec.width();
                c.precision = tableColumnSpec.precision();
                c.scale = tableColumnSpec.scale();
                c.pinned.add(ColumnSpec.Pin.WIDTH);
            }
            if (!tableColumnSpec.nullable()) {
                c.nullable = false;
                c.pinned.add(ColumnSpec.Pin.NULLABLE);
            }
            c.rules = c.rules.withRange(
                    c.rules.min() == null ? tableColumnSpec.rules().min() : c.rules.min(),
                    c.rules.max() == null ? tableColumnSpec.rules().max() : c.rules.max());
        });
    }

    private static ColumnSpec copyWithTableType(ColumnSpec column, TableColumn tableColumn) {
        return column.with(c -> {
            c.takeTypeOf(tableColumn.spec());
            c.width = Math.max(c.width, column.width());
            c.format = ValueFormat.PLAIN
                    .withFirstYear(c.format.firstYear())
                    .withCellsAsDisplayed(c.format.cellsAsDisplayed())
                    .withZoned(tableColumn.spec().format().zoned());
            c.nullMarkers = ColumnSpec.STANDARD_NULL_MARKERS;
            c.rules = ColumnRules.NONE;
            c.reason = "The table's column is " + tableColumn.sqlType() + ".";
        });
    }
}
