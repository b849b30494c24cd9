package landfall.catalog;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import landfall.db.Database;
import landfall.db.Dialect;
import landfall.db.TableName;
import landfall.db.WorkTables;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import org.jspecify.annotations.Nullable;

/// The definition of a catalog table. Its column names are simple, non-reserved identifiers, so SQL can use them
/// unquoted.
record CatalogTable(WorkTables.SharedTable table, List<ColumnSpec> columns) {
    static final int NAME_WIDTH = 200;

    static ColumnSpec defineIntegerColumn(String name) {
        return ColumnSpec.of(name, ColumnType.INTEGER);
    }

    static ColumnSpec defineTextColumn(String name) {
        return ColumnSpec.of(name, ColumnType.STRING).with(c -> c.width = NAME_WIDTH);
    }

    static ColumnSpec defineLongTextColumn(String name) {
        return defineTextColumn(name).with(c -> c.width = 10_000_000);
    }

    TableName getName(Database db) {
        return db.getWorkTables().locate(table);
    }

    String getTableRef(Database db) {
        return db.getDialect().getTableRef(getName(db));
    }

    String buildColumnList() {
        return columns.stream().map(ColumnSpec::name).collect(joining(", "));
    }

    void create(Database db) {
        Dialect dialect = db.getDialect();
        List<ColumnSpec> keys = columns.stream().filter(ColumnSpec::key).toList();
        db.getSqlExecutor()
                .execute("CREATE TABLE " + getTableRef(db) + " ("
                        + columns.stream().map(dialect::buildColumnDefinition).collect(joining(", "))
                        + (keys.isEmpty() ? "" : ", " + dialect.buildPrimaryKeyClause(keys)) + ")");
    }

    void insertRow(Database db, @Nullable Object... values) {
        db.getSqlExecutor()
                .execute(
                        "INSERT INTO " + getTableRef(db) + " (" + buildColumnList() + ") VALUES ("
                                + String.join(", ", Collections.nCopies(values.length, "?")) + ")",
                        values);
    }
}
