package landfall.base;

import static java.util.stream.Collectors.joining;

import java.util.List;

/// Renders a [Remedy] as command-line options, for the command line and for the Java API's string accessors.
final class RemedyFormatter {
    private RemedyFormatter() {}

    /// Returns `text` with the options in parentheses at the end of its first line, where the advice is; any
    /// further lines are examples. The choices of a question follow on lines of their own.
    static String addOptions(String text, Remedy remedy) {
        String options = formatOptions(remedy);
        if (options.isEmpty() || remedy instanceof Remedy.Answer) {
            return text + options;
        }
        String firstLine = text.lines().findFirst().orElse("");
        int offset = firstLine.length() - (firstLine.endsWith(".") ? 1 : 0);
        return text.substring(0, offset) + " (" + options + ")" + text.substring(offset);
    }

    private static String formatOptions(Remedy remedy) {
        return switch (remedy) {
            case Remedy.Action action -> formatOption(action);
            case Remedy.ConfirmKey(List<String> columnNames) ->
                "--key " + MessageFormatter.quoteShellArgument(String.join(",", columnNames));
            case Remedy.ChangeType(String columnName, String typeName) ->
                "--type " + MessageFormatter.quoteShellArgument(columnName + "=" + typeName);
            case Remedy.UseEncoding(String encoding) -> "--encoding " + encoding;
            case Remedy.Answer(List<Remedy.Choice> choices) ->
                choices.stream()
                        .map(choice -> "\n  " + choice.option() + "  (" + choice.label() + ")")
                        .collect(joining());
            case Remedy.AnyOf(List<Remedy> alternatives) ->
                alternatives.stream().map(RemedyFormatter::formatOptions).collect(joining("; "));
        };
    }

    private static String formatOption(Remedy.Action action) {
        return switch (action) {
            case ADD_KEY, CHANGE_KEY -> "--key";
            case REMOVE_KEY -> "--no-key";
            case CHANGE_MODE -> "--mode";
            case USE_APPEND_MODE -> "--mode append";
            case USE_REPLACE_MODE -> "--mode replace";
            case USE_INSERT_UPDATE_MODE -> "--mode insert-update";
            case SET_PARENT_KEY -> "--parent-key";
            case DELETE_IN_WHOLE_TABLE -> "--whole-table";
            case ALLOW_MASS_DELETE -> "--allow-mass-delete";
            case ALLOW_OLDER_FILE -> "--allow-older-file";
            case ALLOW_DUPLICATE_FILE -> "--allow-duplicate-file";
            case SET_NAME_DATE_ORDER -> "--name-date-order mdy|dmy|ymd";
            case ALLOW_INVALID_ROWS -> "--max-invalid-rows";
            case EXPORT_INVALID_ROWS -> "--invalid-rows writes them all";
            case ALLOW_LOST_ZEROS -> "--allow-lost-zeros";
            case SET_TABLE -> "--table";
            case SET_SPEC -> "--spec";
            case SET_FILE_PATTERN -> "--pattern";
            case SET_SHEET -> "--sheet";
            case SET_ENCODING -> "--encoding";
            case SET_ROW_TERMINATOR -> "--row-terminator";
            case SET_CONNECTION_PARAMETER -> "--param NAME=VALUE";
        };
    }
}
