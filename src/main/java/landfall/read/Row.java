package landfall.read;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import landfall.value.CellKind;
import landfall.value.CharSpan;
import landfall.value.StoredValues;
import org.jspecify.annotations.Nullable;

/// One record of a file and the line number at which it starts. An empty field is a null cell.
public final class Row {
    /// The start and end offset of a null cell.
    public static final int NULL_OFFSET = -1;

    /// Excel's `sep=` directive, which declares the separator on the first line.
    public static final Pattern SEPARATOR_HINT = Pattern.compile("(?i)\"?sep=([^\r\n\"])\"?[,;\t ]*(?:[\r\n]|$)");

    private final char[] chars;

    /// The start and end offset of each cell in `chars`.
    private final int[] bounds;

    /// The kind of each cell, or null if every cell is plain text.
    private CellKind @Nullable [] cellKinds;

    private char @Nullable [] rawChars;
    private int rawStart;
    private int rawEnd;
    private int lineCount = 1;
    private @Nullable String parseError;
    private long lineNumber;

    public Row(long lineNumber, char[] chars, int[] bounds) {
        this.lineNumber = lineNumber;
        this.chars = chars;
        this.bounds = bounds;
    }

    /// Creates a row from `cells`, with no source text.
    public static Row of(long lineNumber, @Nullable String[] cells) {
        int[] bounds = new int[2 * cells.length];
        int length = 0;
        for (int i = 0; i < cells.length; i++) {
            String cell = cells[i];
            bounds[2 * i] = cell == null ? NULL_OFFSET : length;
            length += cell == null ? 0 : cell.length();
            bounds[2 * i + 1] = cell == null ? NULL_OFFSET : length;
        }
        char[] chars = new char[length];
        for (int i = 0; i < cells.length; i++) {
            String cell = cells[i];
            if (cell != null) {
                cell.getChars(0, cell.length(), chars, bounds[2 * i]);
            }
        }
        return new Row(lineNumber, chars, bounds);
    }

    /// Creates a row from `cells` and their kinds, with no source text.
    public static Row ofCells(long lineNumber, @Nullable CharSpan[] cells) {
        @Nullable String[] texts = new String[cells.length];
        CellKind[] kinds = new CellKind[cells.length];
        for (int i = 0; i < cells.length; i++) {
            CharSpan cell = cells[i];
            texts[i] = cell == null ? null : cell.toString();
            kinds[i] = cell == null ? CellKind.TEXT : cell.getKind();
        }
        return of(lineNumber, texts).setCellKinds(kinds);
    }

    /// Sets the kind of each cell of a newly created row and returns the row.
    public Row setCellKinds(CellKind[] kinds) {
        cellKinds = kinds;
        return this;
    }

    /// Returns a copy in which each cell that has the same text in `originalRow` also has the same kind.
    public Row withCellKindsOf(Row originalRow) {
        CellKind[] kinds = new CellKind[getFieldCount()];
        Arrays.setAll(
                kinds,
                i -> i < originalRow.getFieldCount() && Objects.equals(getCell(i), originalRow.getCell(i))
                        ? originalRow.getCellKind(i)
                        : CellKind.TEXT);
        return withLineNumber(lineNumber).setCellKinds(kinds);
    }

    /// Returns a row in which each cell is converted by [StoredValues#toStoredValue].
    public Row toStoredValues() {
        @Nullable CharSpan[] cells = new CharSpan[getFieldCount()];
        for (int i = 0; i < cells.length; i++) {
            CharSpan cell = getCellSpan(i);
            cells[i] = cell == null ? null : StoredValues.toStoredValue(cell);
        }
        return ofCells(lineNumber, cells);
    }

    /// Sets the source range of a newly created row and returns the row. The string is created lazily by
    /// [#getRawText].
    public Row setRawText(char[] sourceChars, int from, int to, int spannedLineCount) {
        rawChars = sourceChars;
        rawStart = from;
        rawEnd = to;
        lineCount = spannedLineCount;
        return this;
    }

    public Row withParseError(@Nullable String reason) {
        Row copy = withLineNumber(lineNumber);
        copy.parseError = reason;
        return copy;
    }

    /// Returns a copy that starts at `newLineNumber`.
    public Row withLineNumber(long newLineNumber) {
        Row copy = new Row(newLineNumber, chars, bounds);
        copy.cellKinds = cellKinds;
        copy.rawChars = rawChars;
        copy.rawStart = rawStart;
        copy.rawEnd = rawEnd;
        copy.lineCount = lineCount;
        copy.parseError = parseError;
        return copy;
    }

    public long getLineNumber() {
        return lineNumber;
    }

    /// Returns the line number after the last line of this row.
    public long getNextLineNumber() {
        return lineNumber + lineCount;
    }

    /// Adds `delta` to the line number. Needed because a chunk is tokenized before its first line number is known.
    public void shiftLineNumber(long delta) {
        lineNumber += delta;
    }

    public int getFieldCount() {
        return bounds.length / 2;
    }

    /// Returns the backing array of the cells, which may be shared with other rows. The caller must not modify it.
    public char[] getChars() {
        return chars;
    }

    /// Returns the offset in [#getChars] at which the cell starts, or [#NULL_OFFSET] if it is null.
    public int getCellStart(int index) {
        return bounds[2 * index];
    }

    public int getCellEnd(int index) {
        return bounds[2 * index + 1];
    }

    public CellKind getCellKind(int index) {
        return cellKinds == null ? CellKind.TEXT : cellKinds[index];
    }

    public @Nullable CharSpan getCellSpan(int index) {
        return getCellStart(index) == NULL_OFFSET
                ? null
                : new CharSpan(chars, getCellStart(index), getCellEnd(index), getCellKind(index));
    }

    public @Nullable String getCell(int index) {
        CharSpan cell = getCellSpan(index);
        return cell == null ? null : cell.toString();
    }

    /// Returns the trimmed cell, or an empty span if the cell is null or `index` is past the last field.
    CharSpan getTrimmedSpan(int index) {
        boolean present = index < getFieldCount() && getCellStart(index) != NULL_OFFSET;
        return new CharSpan(
                        chars,
                        present ? getCellStart(index) : 0,
                        present ? getCellEnd(index) : 0,
                        present ? getCellKind(index) : CellKind.TEXT)
                .trim();
    }

    public String getTrimmedCell(int index) {
        return getTrimmedSpan(index).toString();
    }

    public boolean isBlank(int index) {
        return getTrimmedSpan(index).isEmpty();
    }

    public List<@Nullable String> getCells() {
        @Nullable String[] cells = new String[getFieldCount()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = getCell(i);
        }
        return Collections.unmodifiableList(Arrays.asList(cells));
    }

    public String getRawText() {
        return rawChars == null
                ? getCells().stream().map(cell -> cell == null ? "" : cell).collect(joining("\t"))
                : new String(rawChars, rawStart, rawEnd - rawStart);
    }

    /// Returns the reason why the record is malformed, or null if there is none.
    public @Nullable String getParseError() {
        return parseError;
    }

    /// Returns whether the row has no parse error and no value. A single `""` field is a value, but a row of
    /// several empty fields is blank, quoted or not.
    public boolean isBlank() {
        return parseError == null
                && (getFieldCount() == 1 ? bounds[0] == NULL_OFFSET : isBlank(0) && getUsedFieldCount() == 0);
    }

    /// Returns the number of cells that are not null, empty or whitespace.
    int countNonBlankCells() {
        return (int)
                IntStream.range(0, getFieldCount()).filter(i -> !isBlank(i)).count();
    }

    /// Returns the field count excluding trailing blank cells.
    public int getUsedFieldCount() {
        int usedFieldCount = getFieldCount();
        while (usedFieldCount > 0 && isBlank(usedFieldCount - 1)) {
            usedFieldCount--;
        }
        return usedFieldCount;
    }

    /// Returns whether `c` is NUL or Ctrl-Z, the DOS end-of-file marker.
    public static boolean isPadding(int c) {
        return c == 0 || c == 0x1A;
    }

    /// Returns whether the row's text has no character other than padding.
    boolean isPadding() {
        return getRawText().chars().allMatch(Row::isPadding);
    }

    /// Returns whether the row is a line of dashes, such as sqlcmd and psql print under a header.
    boolean isHorizontalRule() {
        String rawText = getRawText();
        return rawText.contains("--")
                && rawText.chars().allMatch(c -> "-+=|,; \t".indexOf(c) >= 0)
                && !getCells().contains(null);
    }
}
