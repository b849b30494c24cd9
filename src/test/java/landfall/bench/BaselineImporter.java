package landfall.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/// The benchmark's baseline: the equivalent import in plain SQL and JDBC, run as a separate process.
public final class BaselineImporter {
    static final String COLUMN_DEFINITIONS =
            "ClaimID BIGINT, MemberID VARCHAR(100), ProviderID BIGINT, Payer VARCHAR(100), ServiceDate DATE, ReceivedAt TIMESTAMP,"
                    + " CPT VARCHAR(100), Diagnosis VARCHAR(100), Zip VARCHAR(100), Units BIGINT, Charge DECIMAL(18,2), Paid DECIMAL(18,2), Emergency BOOLEAN, Note VARCHAR(100)";
    static final String FIND_DUPLICATES_SQL = "SELECT ClaimID FROM Staged GROUP BY ClaimID HAVING COUNT(*) > 1 LIMIT 1";
    static final String[] CREATE_KEYED_TABLE_SQL = {
        "CREATE TABLE Claims AS SELECT *, now() AS CreatedOn, now() AS UpdatedOn FROM Staged",
        "ALTER TABLE Claims ADD PRIMARY KEY (ClaimID)"
    };

    private BaselineImporter() {}

    static String buildMergeSql() {
        List<String> columnNames = List.of(BenchmarkDataGenerator.HEADER.split(",", -1));
        List<String> nonKeyColumns = columnNames.subList(1, columnNames.size());
        return "MERGE INTO Claims t USING Staged s ON t.ClaimID = s.ClaimID WHEN MATCHED AND ("
                + nonKeyColumns.stream()
                        .map(name -> "t." + name + " IS DISTINCT FROM s." + name)
                        .collect(joining(" OR "))
                + ") THEN UPDATE SET "
                + nonKeyColumns.stream().map(name -> name + " = s." + name).collect(joining(", "))
                + ", UpdatedOn = now() WHEN NOT MATCHED THEN INSERT VALUES ("
                + columnNames.stream().map(name -> "s." + name).collect(joining(", ")) + ", now(), now())";
    }

    /// @param args the job (`sniff`, `first`, `second` or `batches`), the JDBC URL and the CSV file path
    public static void main(String[] args) throws SQLException, IOException {
        String fileLiteral = "'" + args[2].replace("'", "''") + "'";
        Driver driver = args[1].startsWith("jdbc:duckdb") ? new DuckDBDriver() : new org.postgresql.Driver();
        try (Connection connection = driver.connect(args[1], new Properties());
                Statement statement = connection.createStatement()) {
            List<String> script = switch (args[0]) {
                case "sniff" -> List.of("SELECT * FROM sniff_csv(" + fileLiteral + ", sample_size = -1)");
                case "first" ->
                    List.of(
                            "CREATE TABLE Staged AS FROM read_csv(" + fileLiteral + ", sample_size = -1)",
                            FIND_DUPLICATES_SQL,
                            CREATE_KEYED_TABLE_SQL[0],
                            CREATE_KEYED_TABLE_SQL[1]);
                case "second" ->
                    List.of(
                            "CREATE OR REPLACE TABLE Staged AS FROM Staged LIMIT 0",
                            "COPY Staged FROM " + fileLiteral,
                            FIND_DUPLICATES_SQL,
                            buildMergeSql());
                default -> List.of("CREATE UNLOGGED TABLE Staged (" + COLUMN_DEFINITIONS + ")");
            };
            for (String sql : script) {
                statement.execute(sql);
            }
            if (args[0].equals("batches")) {
                insertInBatches(connection, Path.of(args[2]));
            }
        }
    }

    private static void insertInBatches(Connection connection, Path file) throws SQLException, IOException {
        var settings = new com.univocity.parsers.csv.CsvParserSettings();
        settings.setHeaderExtractionEnabled(true);
        connection.setAutoCommit(false);
        try (Reader in = Files.newBufferedReader(file);
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO Staged VALUES (?" + ", ?".repeat(13) + ")")) {
            int rowCount = 0;
            for (String[] row : new com.univocity.parsers.csv.CsvParser(settings).iterate(in)) {
                for (int i = 0; i < row.length; i++) {
                    insert.setObject(i + 1, row[i], Types.OTHER);
                }
                insert.addBatch();
                if (++rowCount % 10_000 == 0) {
                    insert.executeBatch();
                }
            }
            insert.executeBatch();
        }
        connection.commit();
    }
}
