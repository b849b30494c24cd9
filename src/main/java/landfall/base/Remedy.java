package landfall.base;

import java.util.List;
import java.util.stream.Stream;

/// What the user can do about a [Notice]. The command line renders it as options, and the window as buttons.
public sealed interface Remedy {
    Remedy NONE = anyOf();

    /// The remedies that have no parameter.
    enum Action implements Remedy {
        ADD_KEY,
        CHANGE_KEY,
        REMOVE_KEY,
        CHANGE_MODE,
        USE_APPEND_MODE,
        USE_REPLACE_MODE,
        USE_INSERT_UPDATE_MODE,
        SET_PARENT_KEY,
        DELETE_IN_WHOLE_TABLE,
        ALLOW_MASS_DELETE,
        ALLOW_OLDER_FILE,
        ALLOW_DUPLICATE_FILE,
        ALLOW_LOST_ZEROS,
        SET_NAME_DATE_ORDER,
        ALLOW_INVALID_ROWS,
        EXPORT_INVALID_ROWS,

        SET_TABLE,
        SET_SPEC,
        SET_FILE_PATTERN,
        SET_SHEET,
        SET_ENCODING,
        SET_ROW_TERMINATOR,
        SET_CONNECTION_PARAMETER
    }

    record ConfirmKey(List<String> columnNames) implements Remedy {}

    record ChangeType(String columnName, String typeName) implements Remedy {}

    record UseEncoding(String encoding) implements Remedy {}

    /// Answers a question with one of `choices`.
    record Answer(List<Choice> choices) implements Remedy {}

    /// @param option the command-line option that selects this choice
    record Choice(String label, String option) {}

    /// Alternatives, in the order in which the notice's text mentions them.
    record AnyOf(List<Remedy> alternatives) implements Remedy {}

    static Remedy anyOf(Remedy... alternatives) {
        return new AnyOf(List.of(alternatives));
    }

    default boolean includes(Remedy alternative) {
        return streamAlternatives().anyMatch(alternative::equals);
    }

    /// Returns the alternatives of this remedy, none of which is an [AnyOf].
    default Stream<Remedy> streamAlternatives() {
        return this instanceof AnyOf(List<Remedy> alternatives)
                ? alternatives.stream().flatMap(Remedy::streamAlternatives)
                : Stream.of(this);
    }
}
