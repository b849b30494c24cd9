package landfall.task;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import landfall.base.CancelSignal;
import landfall.base.DataFolder;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.Query;
import landfall.db.TableColumn;
import landfall.merge.MergeViolation;
import org.jspecify.annotations.Nullable;

/// Merges a query's rows into a table, with the same merge modes, plan, history and undo as a file import.
public final class ExecuteMergeSql extends MergeTask<QueryRequest> {
    /// The columns and the first rows of a query's result.
    public record Preview(List<TableColumn> columns, List<List<@Nullable String>> rows) {}

    /// @param dataDirectory where invalid rows are stored
    public ExecuteMergeSql(DataFolder dataDirectory) {
        super(dataDirectory);
    }

    public static Preview previewQuery(DatabaseAddress source, String sql, int maxRows, CancelSignal cancel) {
        try (Database db =
                QueryMergeInput.openExistingDatabase(source, new ProgressMonitor(ProgressListener.NONE, cancel))) {
            Query query = Query.of(db, sql);
            return new Preview(
                    query.columns(),
                    db.getSqlExecutor().streamQuery(db.getDialect().buildReadQuery(query), maxRows, resultSet -> {
                        List<List<@Nullable String>> previewRows = new ArrayList<>();
                        while (previewRows.size() < maxRows && resultSet.next()) {
                            previewRows.add(Arrays.asList(query.readCells(db.getDialect(), resultSet)));
                        }
                        return previewRows;
                    }));
        }
    }

    @Override
    MergeInput createInput(QueryRequest request) {
        return new QueryMergeInput(request);
    }

    @Override
    Set<MergeViolation.Kind> getConsent(QueryRequest request) {
        return request.consent();
    }
}
