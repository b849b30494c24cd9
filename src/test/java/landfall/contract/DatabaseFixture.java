package landfall.contract;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.base.LandfallException;
import landfall.base.ProgressListener;
import landfall.base.ProgressMonitor;
import landfall.catalog.Run;
import landfall.db.Database;
import landfall.db.DatabaseAddress;
import landfall.db.TableName;
import landfall.spec.MergeMode;
import landfall.storage.DataFile;
import landfall.task.History;
import landfall.task.ImportRequest;
import landfall.task.ImportResult;
import landfall.task.MergeOutcome;
import landfall.task.ProcessDataFile;
import landfall.task.Review;
import landfall.task.TableService;
import landfall.testing.TestWorkspace;

/// Helpers that run tasks against the database from `getDatabase()`, whose schema is empty at the start of each test.
public interface DatabaseFixture {
    TestWorkspace getWorkspace();

    DatabaseAddress getDatabase();

    default ImportRequest.Builder createRequest(String... lines) {
        return ImportRequest.of(DataFile.of(getWorkspace().writeFile(Run.newId() + ".csv", lines)), getDatabase())
                .baseTable("T");
    }

    default ImportRequest.Builder createRequest(MergeMode mode, String... lines) {
        return createRequest(lines)
                .thisRunOnly(settings -> settings.withMode(mode).withMaxInvalidRows(9));
    }

    default ProcessDataFile createTask() {
        return new ProcessDataFile(getWorkspace().dataDirectory);
    }

    default ImportResult runImport(ImportRequest.Builder request) {
        return createTask().run(request.build(), ProgressListener.NONE, new CancelSignal());
    }

    default ImportResult importLines(String... lines) {
        return runImport(createRequest(lines));
    }

    default Review prepareImport(ImportRequest.Builder request) {
        return createTask().prepare(request.build(), ProgressListener.NONE, new CancelSignal());
    }

    default MergeOutcome applyReview(Review review) {
        return createTask().apply(review, Set.of(), ProgressListener.NONE, new CancelSignal());
    }

    /// Asserts that the import is refused with a message that contains every one of `expectedPhrases`, ignoring
    /// case, and that the table is unchanged.
    default void assertRefused(ImportRequest.Builder request, String... expectedPhrases) {
        String tableName = requireNonNullElse(request.build().existingTable(), "SourceT");
        Supplier<List<String>> rowReader =
                () -> new TableService(getDatabase()).findTable(tableName).isEmpty()
                        ? List.of()
                        : TestWorkspace.readRows(getDatabase(), tableName, true);
        List<String> rowsBefore = rowReader.get();
        assertThatThrownBy(() -> runImport(request)).isInstanceOfSatisfying(LandfallException.class, e -> {
            assertThat(e.kind()).as(e.getMessage()).isEqualTo(LandfallException.Kind.REFUSED);
            Stream.of(expectedPhrases)
                    .forEach(expectedPhrase -> assertThat(e.getMessage()).containsIgnoringCase(expectedPhrase));
        });
        assertThat(rowReader.get()).isEqualTo(rowsBefore);
    }

    default void undoLastRun() {
        new History(getDatabase()).undoLatestMerge("T", "", ProgressListener.NONE, new CancelSignal());
    }

    default List<String> readRows() {
        return TestWorkspace.readRows(getDatabase(), "SourceT", false);
    }

    default List<String> listWorkTables() {
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            return db.listTableNames().stream()
                    .filter(name -> name.matches("(?i)Landfall(New|Diff|Keep|Query).*"))
                    .toList();
        }
    }

    default List<String> readRowsWithAudit() {
        return TestWorkspace.readRows(getDatabase(), "SourceT", true);
    }

    /// Executes `statement` in a separate session, as another user would.
    default void executeSql(String statement) {
        String resolvedSql = resolveTableRefs(statement);
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            db.getSqlExecutor().execute(resolvedSql);
        }
    }

    /// Executes `query` and returns the values of `column` as strings.
    default List<String> queryStrings(String query, String column) {
        String resolvedSql = resolveTableRefs(query);
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            return db.getSqlExecutor().queryList(resolvedSql, row -> row.getString(column));
        }
    }

    /// Replaces each `{Name}` placeholder in `statement` with the dialect's reference to that table.
    default String resolveTableRefs(String statement) {
        try (Database db = getDatabase().open(ProgressMonitor.createSilent())) {
            return Pattern.compile("\\{(\\w+)}")
                    .matcher(statement)
                    .replaceAll(match ->
                            Matcher.quoteReplacement(db.getDialect().getTableRef(TableName.of(match.group(1)))));
        }
    }
}
