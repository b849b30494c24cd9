package landfall.merge;

import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.db.TableColumn;

/// Rejects a merge if a target column's type would silently change a value, as a code page does to characters that it
/// cannot encode.
final class LossyConversionValidator {
    private final MergeSql sql;

    LossyConversionValidator(MergeSql sql) {
        this.sql = sql;
    }

    void validateColumns() {
        for (MergeSql.Column column : sql.columns) {
            sql.dialect
                    .buildLossyCastPredicate(
                            "i." + sql.dialect.formatIdentifier(column.spec().name()), column.targetColumn())
                    .ifPresent(condition ->
                            requireNoLossyRows(column.targetColumn(), sql.importTable.ref() + " i WHERE " + condition));
        }
    }

    private void requireNoLossyRows(TableColumn column, String fromClause) {
        long lossyRowCount = sql.countRows(fromClause);
        if (lossyRowCount > 0) {
            throw LandfallException.refused(
                    "The table would change values",
                    column.getName() + " is " + column.sqlType() + " in " + sql.target.name()
                            + ", which would change "
                            + MessageFormatter.formatCount(lossyRowCount, "value") + ", the first on line "
                            + MessageFormatter.formatNumber(sql.db
                                    .getSqlExecutor()
                                    .queryLong("SELECT MIN(" + sql.lineExpression + ") FROM " + fromClause))
                            + ". Change the column to " + sql.dialect.getTypeName(column.spec())
                            + ", or correct the values.");
        }
    }
}
