package landfall.contract;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import landfall.db.SqlExecutor;
import landfall.db.snowflake.SnowflakeDialect;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/// Executes Snowflake SQL on DuckDB. Like Snowflake, it commits at every DDL statement, does not enforce primary keys,
/// and loads staged files. It cannot verify that Snowflake itself accepts a statement.
final class FakeSnowflakeEngine {
    private static final int SELECT = 0x1000;
    private static final int DML = 0x3100;
    private static final int DDL = 0x6000;
    private static final String STORED_NAME_MACRO_SQL =
            "CREATE MACRO sf.stored(n) AS CASE WHEN regexp_full_match(n, '\\w+') THEN upper(n) ELSE n END;";
    private static final String INFORMATION_SCHEMA_SQL = """
            CREATE VIEW sf.schemata AS SELECT sf.stored(schema_name) AS schema_name FROM duckdb_schemas() WHERE NOT internal AND schema_name <> 'sf';
            CREATE VIEW sf.tables AS SELECT sf.stored(schema_name) AS table_schema, sf.stored(table_name) AS table_name, 'BASE TABLE' AS table_type, comment
              FROM duckdb_tables() WHERE NOT temporary;
            CREATE MACRO to_varchar(v, f) AS CASE f WHEN 'YYYY-MM-DD' THEN strftime(v, '%Y-%m-%d')
              WHEN 'YYYY-MM-DD"T"HH24:MI:SS.FF9' THEN strftime(v, '%Y-%m-%dT%H:%M:%S.%n') END;
            CREATE MACRO convert_timezone(zone, v) AS make_timestamp(epoch_us(v));
            CREATE MACRO current_version() AS '9.0.0'""";
    private static final Map<String, String> SNOWFLAKE_TYPES = Map.of(
            "INTEGER",
            "NUMBER(38,0)",
            "VARCHAR",
            "VARCHAR(16777216)",
            "TIMESTAMP",
            "TIMESTAMP_NTZ(6)",
            "TIMESTAMP_NS",
            "TIMESTAMP_NTZ(9)",
            "TIMESTAMP WITH TIME ZONE",
            "TIMESTAMP_TZ(6)");
    private static final String TABLE_REF_REGEX = "(\"(?:[^\"]|\"\")+\"\\.\"(?:[^\"]|\"\")+\")";
    private static final Pattern PRIMARY_KEY_PATTERN =
            Pattern.compile("(?s)(?:, ?\\s*| ADD )PRIMARY KEY \\((.*?)\\)|(\\w+) \\w+ NOT NULL( PRIMARY KEY)");
    private static final List<String> SQL_REWRITES = List.of(
            "\\bNUMBER\\(",
            "DECIMAL(",
            "TIMESTAMP_NTZ\\(",
            "TIMESTAMP(",
            "TIMESTAMP_TZ\\(\\d\\)",
            "TIMESTAMPTZ",
            "^CREATE TRANSIENT",
            "CREATE",
            "^USE SCHEMA ",
            "USE memory.",
            "INFORMATION_SCHEMA\\.",
            "memory.sf.",
            "(?s)HASH_AGG\\((.*?)\\) FROM",
            "SUM(hash($1)) FROM",
            "OCTET_LENGTH",
            "strlen",
            "\\b(TO_VARCHAR|CONVERT_TIMEZONE|CURRENT_VERSION)\\(",
            "memory.main.$1(",
            "DATE_PART\\(EPOCH_SECOND, CURRENT_TIMESTAMP\\(\\)\\)",
            "epoch_ms(now()) // 1000",
            " RENAME TO \"\\w+\"\\.",
            " RENAME TO ",
            "^(DROP SCHEMA .*)",
            "$1 CASCADE");

    /// If true, the next COPY skips one file, as Snowflake skips a file name that it has already loaded.
    volatile boolean skipNextFile;

    /// The result of `GET_DDL` for every table.
    volatile String tableDdl = "create or replace TABLE T (ID NUMBER(19,0));";

    /// The `DEFAULT_DDL_COLLATION` of every schema. Columns never report a collation.
    volatile String collation = "";

    private final Path stageDirectory;
    private final DuckDBConnection database;
    private final Map<String, List<String>> primaryKeysByTable = new HashMap<>();

    FakeSnowflakeEngine(Path stageDirectory) throws SQLException {
        this.stageDirectory = stageDirectory;
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("threads", "1");
        database = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        try (Statement statement = database.createStatement()) {
            statement.execute(
                    "CREATE SCHEMA sf; CREATE SCHEMA PUBLIC;" + STORED_NAME_MACRO_SQL + INFORMATION_SCHEMA_SQL);
        }
    }

    void close() throws SQLException {
        database.close();
    }

    /// One client session, with its own connection and transaction state.
    final class ClientSession {
        private final Connection connection;
        private boolean autoCommit = true;
        private boolean inTransaction;

        ClientSession() throws SQLException {
            connection = database.duplicate();
            executeSql("SET TimeZone = 'UTC'; USE memory.PUBLIC");
        }

        /// Executes `sql` and returns the response data. Every response includes `AUTOCOMMIT`, because the
        /// driver reads the session's auto-commit state from it.
        Map<String, Object> handleStatement(String sql, List<Object> parameters, boolean describeOnly)
                throws SQLException, IOException {
            Map<String, Object> response = new HashMap<>(dispatchStatement(sql, parameters, describeOnly));
            response.put("parameters", List.of(Map.of("name", "AUTOCOMMIT", "value", autoCommit)));
            return response;
        }

        private Map<String, Object> dispatchStatement(String sql, List<Object> parameters, boolean describeOnly)
                throws SQLException, IOException {
            synchronized (FakeSnowflakeEngine.this) {
                String keyword = sql.strip().split("\\s", 2)[0].toUpperCase(Locale.ROOT);
                if (keyword.equals("PUT")) {
                    return createUploadResponse(sql);
                }
                if (keyword.matches("COMMIT|ROLLBACK")) {
                    endTransaction(keyword);
                } else if (sql.matches("(?i)alter session.*")) {
                    if (sql.contains("autocommit")) {
                        endTransaction("COMMIT");
                        autoCommit = sql.endsWith("true");
                    }
                } else if (keyword.matches("CREATE|ALTER|DROP|COMMENT")) {
                    endTransaction("COMMIT");
                    executeDdl(sql);
                } else if (keyword.equals("SHOW")) {
                    return createTextResult(List.of(List.of(collation)), "value");
                } else if (sql.startsWith("SELECT GET_DDL(")) {
                    return createTextResult(List.of(List.of(tableDdl)), "ddl");
                } else if (keyword.equals("DESCRIBE")) {
                    return describeTable(sql.substring(sql.indexOf('"')));
                } else {
                    if (!autoCommit && !inTransaction && keyword.matches("INSERT|UPDATE|DELETE|MERGE|COPY")) {
                        executeSql("BEGIN");
                        inTransaction = true;
                    }
                    return keyword.equals("COPY")
                            ? createUpdateCountResult(copyStagedFiles(sql))
                            : executePreparedStatement(translateSql(sql), parameters, describeOnly);
                }
                return createResult(
                        DDL, List.of(createColumnMetadata("status", "text", 0, 0)), List.of(List.of("Done.")));
            }
        }

        private void endTransaction(String endStatement) throws SQLException {
            if (inTransaction) {
                inTransaction = false;
                executeSql(endStatement);
            }
        }

        private void executeDdl(String sql) throws SQLException, IOException {
            Matcher tableMatcher = Pattern.compile(TABLE_REF_REGEX).matcher(sql);
            String tableRef = tableMatcher.find() ? tableMatcher.group() : "";
            Matcher keyMatcher = PRIMARY_KEY_PATTERN.matcher(sql);
            if (sql.startsWith("CREATE TEMPORARY STAGE ")) {
                Files.createDirectory(stageDirectory.resolve(sql.substring(sql.lastIndexOf(' ') + 1)));
            } else if (sql.startsWith("DROP STAGE ")) {
                org.apache.commons.io.FileUtils.deleteDirectory(stageDirectory
                        .resolve(sql.substring(sql.lastIndexOf(' ') + 1))
                        .toFile());
            } else if (sql.contains(" CLONE ") && tableMatcher.find()) {
                assertThat(sql).startsWith("CREATE OR REPLACE TABLE ").endsWith(" COPY GRANTS");
                cloneTable(tableMatcher.group(), tableRef);
            } else if (keyMatcher.find()) {
                primaryKeysByTable.put(
                        tableRef,
                        Stream.of(requireNonNullElse(keyMatcher.group(1), "")
                                        .concat(requireNonNullElse(keyMatcher.group(2), ""))
                                        .split(", "))
                                .map(column -> column.startsWith("\"")
                                        ? column.substring(1, column.length() - 1)
                                        : column.toUpperCase(Locale.ROOT))
                                .toList());
                if (sql.startsWith("CREATE")) {
                    executeSql(translateSql(
                            sql.replace(keyMatcher.group(3) == null ? keyMatcher.group() : keyMatcher.group(3), "")));
                }
            } else {
                executeSql(translateSql(sql));
            }
        }

        private void cloneTable(String sourceTableRef, String targetTableRef) throws SQLException {
            String sourceDdl;
            try (Statement statement = connection.createStatement();
                    ResultSet resultSet = statement.executeQuery(
                            "SELECT sql FROM duckdb_tables() WHERE" + buildTableNamePredicate(sourceTableRef))) {
                resultSet.next();
                sourceDdl = resultSet.getString(1);
            }
            executeSql("CREATE OR REPLACE TABLE " + targetTableRef + sourceDdl.substring(sourceDdl.indexOf('('))
                    + "INSERT INTO " + targetTableRef + " SELECT * FROM " + sourceTableRef);
            primaryKeysByTable.put(targetTableRef, primaryKeysByTable.get(sourceTableRef));
        }

        private static String buildTableNamePredicate(String tableRef) {
            return " upper(schema_name || '.' || table_name) = upper('"
                    + tableRef.replace("'", "''").replaceAll("\"(\"?)", "$1") + "')";
        }

        private Map<String, Object> describeTable(String tableRef) throws SQLException {
            List<String> keyColumnNames = requireNonNullElse(primaryKeysByTable.get(tableRef), List.of());
            List<List<String>> rows = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet resultSet = statement.executeQuery("SELECT * FROM duckdb_columns() WHERE"
                            + buildTableNamePredicate(tableRef) + " ORDER BY column_index")) {
                while (resultSet.next()) {
                    String name = new SnowflakeDialect().normalizeIdentifier(resultSet.getString("column_name"));
                    String type = resultSet.getString("data_type");
                    rows.add(Arrays.asList(
                            name,
                            SNOWFLAKE_TYPES.getOrDefault(type, type.replace("DECIMAL", "NUMBER")),
                            "COLUMN",
                            resultSet.getBoolean("is_nullable") ? "Y" : "N",
                            resultSet.getString("column_default"),
                            keyColumnNames.contains(name) ? "Y" : "N",
                            resultSet.getString("comment")));
                }
            }
            return createTextResult(rows, "name", "type", "kind", "null?", "default", "primary key", "comment");
        }

        private Map<String, Object> createUploadResponse(String sql) {
            String stage = sql.replaceAll(".*@(\\w+).*", "$1");
            return Map.of(
                    "command",
                    "UPLOAD",
                    "src_locations",
                    List.of(sql.replaceAll(".*file://(\\S+).*", "$1")),
                    "parallel",
                    1,
                    "autoCompress",
                    false,
                    "overwrite",
                    true,
                    "sourceCompression",
                    "none",
                    "stageInfo",
                    Map.of(
                            "locationType",
                            "LOCAL_FS",
                            "location",
                            stageDirectory.resolve(stage).toString(),
                            "creds",
                            Map.of()));
        }

        private long copyStagedFiles(String sql) throws SQLException, IOException {
            assertThat(sql)
                    .contains(
                            "FIELD_OPTIONALLY_ENCLOSED_BY = '\"'",
                            "EMPTY_FIELD_AS_NULL = TRUE",
                            "NULL_IF = ()",
                            "ESCAPE_UNENCLOSED_FIELD = NONE");
            Matcher copyMatcher = Pattern.compile("COPY INTO " + TABLE_REF_REGEX + " FROM @(\\w+)")
                    .matcher(sql);
            assertThat(copyMatcher.find()).isTrue();
            long rowCount = 0;
            try (Stream<Path> files = Files.list(stageDirectory.resolve(copyMatcher.group(2)))) {
                for (Path file : files.skip(skipNextFile ? 1 : 0).toList()) {
                    rowCount += executeSql(
                            "COPY " + copyMatcher.group(1) + " FROM '" + file
                                    + "' (FORMAT csv, HEADER false, AUTO_DETECT false, COMPRESSION gzip, QUOTE '\"', ESCAPE '\"', NEW_LINE '\\n', ALLOW_QUOTED_NULLS false)");
                }
            }
            skipNextFile = false;
            return rowCount;
        }

        private Map<String, Object> executePreparedStatement(String sql, List<Object> parameters, boolean describeOnly)
                throws SQLException {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                if (describeOnly) {
                    return createResult(SELECT, describeColumns(statement.getMetaData()), List.of());
                }
                for (int i = 0; i < parameters.size(); i++) {
                    statement.setObject(i + 1, parameters.get(i));
                }
                if (!statement.execute()) {
                    return createUpdateCountResult(Math.max(0, statement.getLargeUpdateCount()));
                }
                try (ResultSet resultSet = statement.getResultSet()) {
                    List<List<String>> rows = new ArrayList<>();
                    while (resultSet.next()) {
                        rows.add(SqlExecutor.readStrings(resultSet));
                    }
                    return createResult(SELECT, describeColumns(resultSet.getMetaData()), rows);
                }
            }
        }

        private long executeSql(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
                return statement.getLargeUpdateCount();
            }
        }
    }

    private static String translateSql(String sql) {
        for (int i = 0; i < SQL_REWRITES.size(); i += 2) {
            sql = sql.replaceAll(SQL_REWRITES.get(i), SQL_REWRITES.get(i + 1));
        }
        return sql;
    }

    private static List<Map<String, Object>> describeColumns(ResultSetMetaData metadata) throws SQLException {
        List<Map<String, Object>> columns = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            String name = new SnowflakeDialect().normalizeIdentifier(metadata.getColumnLabel(i));
            columns.add(
                    switch (metadata.getColumnTypeName(i).replaceFirst("\\(.*", "")) {
                        case "DECIMAL" ->
                            createColumnMetadata(name, "fixed", metadata.getPrecision(i), metadata.getScale(i));
                        case "INTEGER", "BIGINT", "HUGEINT" -> createColumnMetadata(name, "fixed", 38, 0);
                        case "BOOLEAN" -> createColumnMetadata(name, "boolean", 0, 0);
                        case "DATE" -> createColumnMetadata(name, "date", 0, 0);
                        case "TIMESTAMP" -> createColumnMetadata(name, "timestamp_ntz", 0, 6);
                        case "TIMESTAMP WITH TIME ZONE" -> createColumnMetadata(name, "timestamp_tz", 0, 6);
                        default -> createColumnMetadata(name, "text", 0, 0);
                    });
        }
        return columns;
    }

    private static Map<String, Object> createColumnMetadata(String name, String type, int precision, int scale) {
        return Map.of(
                "name",
                name,
                "type",
                type,
                "precision",
                precision,
                "scale",
                scale,
                "length",
                16_777_216,
                "nullable",
                true);
    }

    private static Map<String, Object> createTextResult(List<List<String>> rows, String... columnNames) {
        List<Map<String, Object>> columns = Stream.of(columnNames)
                .map(name -> createColumnMetadata(name, "text", 0, 0))
                .toList();
        return createResult(SELECT, columns, rows);
    }

    private static Map<String, Object> createUpdateCountResult(long rowCount) {
        return createResult(
                DML,
                List.of(createColumnMetadata("number of rows inserted", "fixed", 19, 0)),
                List.of(List.of(String.valueOf(rowCount))));
    }

    private static Map<String, Object> createResult(
            int statementTypeId, List<Map<String, Object>> columns, List<List<String>> rows) {
        return Map.of(
                "statementTypeId",
                statementTypeId,
                "rowtype",
                columns,
                "rowset",
                rows,
                "total",
                rows.size(),
                "returned",
                rows.size(),
                "queryId",
                UUID.randomUUID().toString(),
                "queryResultFormat",
                "json",
                "finalDatabaseName",
                "DB");
    }
}
