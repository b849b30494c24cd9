package landfall.spec;

import java.util.Set;

/// A form of text whose value depends on a date order or a decimal mark. A saved order or mark applies only to the
/// forms for which it was proven. The form of a number includes the file's column separator, which differs by locale.
public enum TextForm {
    /// `01/02/2024`
    SLASH_DATE("slashDate"),
    /// `01.02.2024`
    DOT_DATE("dotDate"),
    /// `01-02-2024`
    DASH_DATE("dashDate"),
    /// `01-02-24`, which can also start with the year.
    SHORT_DASH_DATE("shortDashDate"),
    POINT_IN_COMMA_FILE("pointInCommaFile"),
    POINT_IN_SEMICOLON_FILE("pointInSemicolonFile"),
    POINT_IN_OTHER_FILE("pointInOtherFile"),
    COMMA_IN_COMMA_FILE("commaInCommaFile"),
    COMMA_IN_SEMICOLON_FILE("commaInSemicolonFile"),
    COMMA_IN_OTHER_FILE("commaInOtherFile");

    private final String label;

    TextForm(String label) {
        this.label = label;
    }

    /// Returns the form of a number that contains `character`, a point or a comma, in a file with
    /// `columnSeparator`.
    public static TextForm ofNumber(char character, String columnSeparator) {
        return switch (columnSeparator) {
            case "," -> character == '.' ? POINT_IN_COMMA_FILE : COMMA_IN_COMMA_FILE;
            case ";" -> character == '.' ? POINT_IN_SEMICOLON_FILE : COMMA_IN_SEMICOLON_FILE;
            default -> character == '.' ? POINT_IN_OTHER_FILE : COMMA_IN_OTHER_FILE;
        };
    }

    /// Returns whether `mark` is the usual interpretation of this number form, given `provenForms`, so that the
    /// form needs no proof of its own.
    boolean isImpliedBy(DecimalMark mark, Set<TextForm> provenForms) {
        return switch (this) {
            case POINT_IN_COMMA_FILE, COMMA_IN_COMMA_FILE, POINT_IN_OTHER_FILE -> mark == DecimalMark.POINT;
            case POINT_IN_SEMICOLON_FILE, COMMA_IN_SEMICOLON_FILE -> mark == DecimalMark.COMMA;
            case COMMA_IN_OTHER_FILE -> mark == DecimalMark.POINT && provenForms.contains(POINT_IN_OTHER_FILE);
            case SLASH_DATE, DOT_DATE, DASH_DATE, SHORT_DASH_DATE -> false;
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
