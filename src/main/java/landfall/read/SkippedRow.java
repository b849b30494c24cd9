package landfall.read;

import landfall.base.MessageFormatter;

/// A row that is not data, and the reason why it is skipped.
public record SkippedRow(Row row, Reason reason) {
    public enum Reason {
        TITLE("line above the table", "lines above the table"),
        BLANK("blank line", "blank lines"),
        REPEATED_HEADER("repeat of the header", "repeats of the header"),
        RULE("line of dashes", "lines of dashes"),
        TOTALS("totals row that adds up", "totals rows that add up"),
        SUBTOTAL("subtotal row that adds up", "subtotal rows that add up"),
        UNVERIFIED_TOTALS("unverified totals row", "unverified totals rows"),
        UNUSED_HEADER("header that is not used", "headers that are not used"),
        TRUNCATED("truncated last row", "truncated last rows"),
        TRAILER("closing line", "closing lines"),
        PADDING("line of end-of-file padding", "lines of end-of-file padding");

        private final String singularLabel;
        private final String pluralLabel;

        Reason(String singularLabel, String pluralLabel) {
            this.singularLabel = singularLabel;
            this.pluralLabel = pluralLabel;
        }

        public String getLabel() {
            return singularLabel;
        }

        String formatCount(long lineCount) {
            return MessageFormatter.formatCount(lineCount, singularLabel, pluralLabel);
        }
    }
}
