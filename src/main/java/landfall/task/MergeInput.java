package landfall.task;

import java.util.List;
import landfall.base.Notice;
import landfall.base.ProgressMonitor;
import landfall.catalog.Catalog;
import landfall.catalog.Run;
import landfall.db.DatabaseAddress;
import landfall.db.TableName;
import landfall.load.InvalidRows;
import landfall.merge.TargetTable;
import landfall.read.InvalidRow;
import landfall.spec.DataFileSpec;
import landfall.spec.MergeMode;
import landfall.task.landing.FileTimeResolver;

/// The source of the rows of a merge. Implementations differ in how they load the Import table; planning and merging
/// are shared.
interface MergeInput {
    /// The names that a run locks and records in the history.
    ///
    /// @param inputName a description of the file or query that contains no data values
    record RunIdentifiers(String baseTable, TableName table, String inputName, MergeMode mode) {}

    DatabaseAddress getDatabase();

    /// Runs before the target database is opened or created, for example to fail fast on an invalid request.
    default void prepareInput(ProgressMonitor monitor) {}

    /// Resolves the request against `catalog`. Called once per session, before the locks are acquired.
    RunIdentifiers resolveIdentifiers(Catalog catalog);

    /// Loads the Import table. The caller holds the table locks.
    StagedImport stageRows(Catalog catalog, InvalidRows invalidRows, ProgressMonitor monitor, boolean dryRun);

    default TargetTable getTargetTable(Catalog catalog, DataFileSpec spec) {
        return TargetTable.of(catalog, spec);
    }

    /// Returns the resolver that compares this input's time with those of earlier files.
    default FileTimeResolver getTimeResolver() {
        return new FileTimeResolver(null, 0);
    }

    /// Returns the names of the files or zip entries that the rows are read from.
    default List<String> listDataFileNames() {
        return List.of();
    }

    /// Returns `row` with any additional context that a message needs to identify it.
    default InvalidRow annotateInvalidRow(InvalidRow row, StagedImport stagedImport) {
        return row;
    }

    /// Runs immediately before the merge. Throwing here leaves the target table unchanged.
    default void beforeCommit(StagedImport stagedImport) {}

    /// Runs after the commit and returns notices. Throwing here does not roll back the merge.
    default List<Notice> afterCommit(StagedImport stagedImport, Run run) {
        return List.of();
    }
}
