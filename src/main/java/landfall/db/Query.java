package landfall.db;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import org.jspecify.annotations.Nullable;

/// A user's `SELECT` and its result columns. Generated SQL refers to the columns by positional aliases, because their
/// own names are arbitrary.
public record Query(String text, List<TableColumn> columns) {
    public static final String ROW_NUMBER_COLUMN = "AtLine";

    private static final String QUOTED =
            "(?<!\\w)[eE]'(?:[^'\\\\]++|\\\\.)*+'|'[^']*+'|\"[^\"]*+\"|\\[[^]]*+]|(?<tag>\\$\\w*\\$).*?\\k<tag>";
    private static final Pattern COMMENT_OR_QUOTED =
            Pattern.compile("--[^\\n]*+|/\\*.*?\\*/|" + QUOTED, Pattern.DOTALL);
    private static final Pattern SELECT_START = Pattern.compile("(?i)[\\s(]*(SELECT|WITH|VALUES|TABLE|FROM)\\b");
    /// Matches a statement separator or a keyword that writes. Keywords are checked because T-SQL needs no
    /// semicolon between statements. `INSERT` and `TRUNCATE` are allowed as function names.
    private static final Pattern WRITE_TOKEN = Pattern.compile(
            "(?i);|(?<![\\w.:@#$])(?:(?:INSERT|TRUNCATE)\\b(?!\\s*\\()|(?:UPDATE|DELETE|DROP|ALTER|CREATE|GRANT|REVOKE|EXEC|EXECUTE|INTO)\\b)");

    /// Reads the result columns of `userSql` from `db`. Rejects anything but a single `SELECT`, so that a dry run
    /// modifies nothing.
    public static Query of(Database db, String userSql) {
        String text = requireSingleSelect(userSql);
        return new Query(text, db.describeQuery(text));
    }

    private static String requireSingleSelect(String userSql) {
        String maskedSql = maskCommentsAndQuotes(userSql);
        int start = 0;
        int end = maskedSql.length();
        while (start < end && isTrimmable(maskedSql.charAt(start))) {
            start++;
        }
        while (end > start && isTrimmable(maskedSql.charAt(end - 1))) {
            end--;
        }
        if (!SELECT_START.matcher(maskedSql.substring(start, end)).lookingAt()) {
            throw LandfallException.usage("The query must be one SELECT statement.");
        }
        Matcher writeToken = WRITE_TOKEN.matcher(maskedSql.substring(start, end));
        if (writeToken.find()) {
            throw LandfallException.usage("The query must be one SELECT statement and read-only, but it contains "
                    + MessageFormatter.quote(writeToken.group()) + ". If that is an identifier, quote it.");
        }
        return userSql.substring(start, end);
    }

    /// Replaces each character of a comment in `text` with a space, and each character of a quoted token with `'`.
    /// Offsets are preserved.
    private static String maskCommentsAndQuotes(String text) {
        return COMMENT_OR_QUOTED
                .matcher(text)
                .replaceAll(match -> (match.group().startsWith("--")
                                        || match.group().startsWith("/*")
                                ? " "
                                : "'")
                        .repeat(match.group().length()));
    }

    /// Returns the offset of the main `SELECT` after a leading `WITH` clause; 0 if there is no such clause.
    public int findMainSelectOffset() {
        String maskedSql = maskCommentsAndQuotes(text);
        Matcher token = Pattern.compile("(?i)[()]|\\bSELECT\\b").matcher(maskedSql);
        for (int depth = 0; maskedSql.regionMatches(true, 0, "WITH", 0, "WITH".length()) && token.find(); ) {
            depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
            if (depth == 0 && token.group().length() > 1) {
                return token.start();
            }
        }
        return 0;
    }

    private static boolean isTrimmable(char c) {
        return c == ';' || c == '\uFEFF' || Character.isWhitespace(c);
    }

    /// Returns `text` with each run of comments and whitespace outside quotes replaced by one space.
    public static String toSingleLine(String text) {
        return Pattern.compile("((?:\\s|--[^\\n]*+|/\\*.*?\\*/)++)|" + QUOTED, Pattern.DOTALL)
                .matcher(text)
                .replaceAll(match -> match.group(1) == null ? Matcher.quoteReplacement(match.group()) : " ")
                .strip();
    }

    public static String getColumnAlias(int columnIndex) {
        return "C" + columnIndex;
    }

    /// Applies `expressionBuilder` to each column and its alias, and joins the results with commas.
    public String buildSelectList(BiFunction<String, TableColumn, String> expressionBuilder) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> expressionBuilder.apply(getColumnAlias(i), columns.get(i)))
                .collect(joining(", "));
    }

    /// Returns the query as a derived table with the alias `q`, for a `FROM` clause.
    public String asDerivedTable() {
        return "(" + text + ") q (" + buildSelectList((alias, _) -> alias) + ")";
    }

    /// Reads the current `row` of a query from `Dialect.buildReadQuery` as text. SQL NULL is returned as null.
    public @Nullable String[] readCells(Dialect dialect, ResultSet row) throws SQLException {
        @Nullable String[] cells = new String[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = dialect.readText(row, i + 1, columns.get(i));
        }
        return cells;
    }
}
