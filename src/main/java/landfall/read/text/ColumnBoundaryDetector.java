package landfall.read.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import landfall.read.InputLimits;

/// Detects the column breaks of fixed-width text from the character positions that are blank in every line.
final class ColumnBoundaryDetector {
    private static final int MAX_SAMPLE_LINES = 500;
    private static final Pattern HEADER_UNDERLINE = Pattern.compile("-+( +-+)+ *");

    private ColumnBoundaryDetector() {}

    /// Returns the start offset of each column after the first, or an empty list if `sample` is not fixed-width
    /// text.
    static List<Integer> detectBreaks(String sample, String rowTerminator) {
        LineIndex lineIndex = new LineIndex(sample, rowTerminator);
        List<String> lines = IntStream.range(0, Math.min(lineIndex.getLineCount(), MAX_SAMPLE_LINES))
                .mapToObj(lineIndex::getLine)
                .filter(line -> !line.isBlank())
                .toList();
        for (String line : lines.subList(0, Math.min(lines.size(), 10))) {
            if (HEADER_UNDERLINE.matcher(line).matches()) {
                return Pattern.compile(" -")
                        .matcher(line)
                        .results()
                        .map(gap -> gap.start() + 1)
                        .toList();
            }
        }
        // Exclude title and trailer lines. They are prose, without the padding that aligns columns.
        int tableStart = 0;
        int tableEnd = lines.size();
        while (tableStart < tableEnd && !isPadded(lines.get(tableStart))) {
            tableStart++;
        }
        while (tableEnd > tableStart && !isPadded(lines.get(tableEnd - 1))) {
            tableEnd--;
        }
        List<String> tableLines = lines.subList(tableStart, tableEnd);
        if (tableLines.size() < 2
                || tableLines.stream().filter(ColumnBoundaryDetector::isPadded).count() * 2 < lines.size()
                || tableLines.stream().anyMatch(line -> line.indexOf('\t') >= 0)) {
            return List.of();
        }
        return findBreaksInGaps(tableLines);
    }

    private static boolean isPadded(String line) {
        return line.stripTrailing().contains("  ");
    }

    private static List<Integer> findBreaksInGaps(List<String> tableLines) {
        int[] nonSpaceCounts =
                new int[tableLines.stream().mapToInt(String::length).max().orElse(0)];
        for (String line : tableLines) {
            for (int offset = 0; offset < line.length(); offset++) {
                nonSpaceCounts[offset] += line.charAt(offset) == ' ' ? 0 : 1;
            }
        }
        List<int[]> columnRanges = new ArrayList<>();
        for (int offset = 0; offset < nonSpaceCounts.length; offset++) {
            if (nonSpaceCounts[offset] > 0 && (offset == 0 || nonSpaceCounts[offset - 1] == 0)) {
                columnRanges.add(new int[] {offset, offset});
            }
            if (nonSpaceCounts[offset] > 0) {
                columnRanges.getLast()[1] = offset + 1;
            }
        }
        List<Integer> breaks = new ArrayList<>();
        for (int i = 1; i < columnRanges.size(); i++) {
            int start = columnRanges.get(i)[0];
            int end = columnRanges.get(i)[1];
            int gapStart = columnRanges.get(i - 1)[1];
            // A single space also separates the words of a value, so such a break requires a header and at least one
            // value.
            boolean hasHeaderAndValues = hasText(tableLines.getFirst(), start, end)
                    && tableLines.stream().skip(1).anyMatch(line -> hasText(line, start, end));
            if (hasHeaderAndValues || start - gapStart > 1) {
                // Longer values of a right-aligned column extend to the left, so the gap is assigned to that column.
                breaks.add(nonSpaceCounts[start] >= nonSpaceCounts[end - 1] ? start : gapStart + 1);
            }
        }
        return breaks.size() < InputLimits.MAX_COLUMNS ? breaks : List.of();
    }

    private static boolean hasText(String line, int start, int end) {
        return start < line.length()
                && !line.substring(start, Math.min(end, line.length())).isBlank();
    }
}
