package landfall.db;

import java.util.List;
import java.util.Optional;
import landfall.base.LandfallException;

/// A table's metadata, as the database reports it.
///
/// @param ref the qualified and quoted name, for use in SQL
/// @param primaryKey the names of the primary key columns; empty if there is no primary key
public record Table(String name, String ref, List<TableColumn> columns, List<String> primaryKey) {
    public Optional<TableColumn> findColumn(String columnName) {
        return columns.stream()
                .filter(column -> column.getName().equals(columnName))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.getName().equalsIgnoreCase(columnName))
                        .findFirst());
    }

    public TableColumn requireColumn(String columnName) {
        return findColumn(columnName)
                .orElseThrow(() -> LandfallException.refused(name + " has no column " + columnName + "."));
    }

    public boolean hasPrimaryKey(List<String> columnNames) {
        return columnNames.size() == primaryKey.size()
                && columnNames.stream().allMatch(key -> primaryKey.stream().anyMatch(key::equalsIgnoreCase));
    }
}
