package landfall.spec;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import landfall.base.LandfallException;

/// Defines how a file's bytes are parsed into rows of fields. Only the settings in `chosen` were set by the user; the
/// others are auto-detected or not yet detected.
///
/// @param columnSeparator empty for a single-column file, a fixed-width file or a workbook
/// @param rowTerminator empty to accept any of CRLF, LF and CR
/// @param escape the character that escapes a quote inside a quoted field: the quote itself, or a backslash
/// @param skipLines the number of lines before the table
/// @param columnBreaks for fixed-width text, the character offset of each column except the first
/// @param sheet the worksheet name in a workbook
/// @param entry the entry name in a zip archive
public record FileFormat(
        String encoding,
        String columnSeparator,
        String rowTerminator,
        boolean textQualified,
        char quote,
        char escape,
        boolean hasHeader,
        int skipLines,
        List<Integer> columnBreaks,
        String sheet,
        String entry,
        Set<Setting> chosen) {
    /// The format in which every setting is auto-detected.
    public static final FileFormat DETECT =
            new FileFormat("UTF-8", ",", "", true, '"', '"', true, 0, List.of(), "", "", Set.of());

    public enum Setting {
        ENCODING("encoding"),
        COLUMN_SEPARATOR("columnSeparator"),
        ROW_TERMINATOR("rowTerminator"),
        TEXT_QUALIFIED("textQualified"),
        QUOTE("quote"),
        ESCAPE("escape"),
        HAS_HEADER("hasHeader"),
        SKIP_LINES("skipLines"),
        COLUMN_BREAKS("columnBreaks"),
        SHEET("sheet"),
        ENTRY("entry");

        private final String jsonName;

        Setting(String jsonName) {
            this.jsonName = jsonName;
        }

        @Override
        public String toString() {
            return jsonName;
        }
    }

    public FileFormat {
        columnBreaks = columnBreaks.stream().distinct().sorted().toList();
        chosen = Set.copyOf(chosen);
        if (skipLines < 0 || (!columnBreaks.isEmpty() && columnBreaks.getFirst() < 1)) {
            throw LandfallException.usage(
                    skipLines < 0
                            ? "The number of lines to skip must not be negative, got " + skipLines + "."
                            : "Column breaks must be at least 1, got " + columnBreaks.getFirst() + ".");
        }
    }

    public boolean isChosen(Setting setting) {
        return chosen.contains(setting);
    }

    public boolean isFixedWidth() {
        return !columnBreaks.isEmpty();
    }

    /// Returns a copy in which the settings that `mutator` sets are marked as chosen: `DETECT.choose(f ->
    /// f.columnSeparator("|"))`.
    public FileFormat choose(Consumer<Draft> mutator) {
        Draft draft = new Draft(this);
        mutator.accept(draft);
        return draft.build(draft.chosen);
    }

    /// Returns a copy with the detected settings that `mutator` sets. Settings in `chosen` take precedence over
    /// them.
    public FileFormat detect(Consumer<Draft> mutator) {
        Draft draft = new Draft(this);
        mutator.accept(draft);
        return draft.build(chosen).overriddenBy(this);
    }

    /// Returns a copy with the chosen settings of `other` applied.
    public FileFormat overriddenBy(FileFormat other) {
        return choose(draft -> new TreeSet<>(other.chosen).forEach(setting -> draft.copySetting(setting, other)));
    }

    /// Returns a copy in which `setting` is removed from `chosen`, so that it is auto-detected again.
    public FileFormat release(Setting setting) {
        return choose(draft -> draft.chosen.remove(setting));
    }

    /// Returns the value of `setting`, for serialization and comparison.
    public Object get(Setting setting) {
        return switch (setting) {
            case ENCODING -> encoding;
            case COLUMN_SEPARATOR -> columnSeparator;
            case ROW_TERMINATOR -> rowTerminator;
            case TEXT_QUALIFIED -> textQualified;
            case QUOTE -> quote;
            case ESCAPE -> escape;
            case HAS_HEADER -> hasHeader;
            case SKIP_LINES -> skipLines;
            case COLUMN_BREAKS -> columnBreaks;
            case SHEET -> sheet;
            case ENTRY -> entry;
        };
    }

    /// Parses a separator or terminator given as a name or an escape sequence: `tab`, `\t`, `\r\n`.
    public static String unescape(String input) {
        return switch (input.toLowerCase(Locale.ROOT)) {
            case "tab" -> "\t";
            case "space" -> " ";
            case "comma" -> ",";
            case "semicolon" -> ";";
            case "pipe" -> "|";
            case "none", "any" -> "";
            case "crlf" -> "\r\n";
            case "lf" -> "\n";
            case "cr" -> "\r";
            default -> input.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n");
        };
    }

    /// The inverse of `unescape`, for non-empty `text`.
    public static String escape(String text) {
        return Stream.of("Tab", "Space", "Comma", "Semicolon", "Pipe", "CRLF", "LF", "CR")
                .filter(name -> unescape(name).equals(text))
                .findFirst()
                .orElse(text.replace("\t", "\\t").replace("\r", "\\r").replace("\n", "\\n"));
    }

    /// A mutable builder, passed to the mutators of `choose` and `detect`.
    public static final class Draft {
        private final Map<Setting, Object> values = new EnumMap<>(Setting.class);
        private final Set<Setting> chosen;
        private List<Integer> columnBreaks;

        private Draft(FileFormat format) {
            Stream.of(Setting.values()).forEach(setting -> values.put(setting, format.get(setting)));
            columnBreaks = format.columnBreaks;
            chosen = new HashSet<>(format.chosen);
        }

        public Draft encoding(String encoding) {
            return setValue(Setting.ENCODING, encoding);
        }

        public Draft columnSeparator(String separator) {
            columnBreaks = List.of();
            chosen.remove(Setting.COLUMN_BREAKS);
            return setValue(Setting.COLUMN_SEPARATOR, separator);
        }

        public Draft rowTerminator(String terminator) {
            return setValue(Setting.ROW_TERMINATOR, terminator);
        }

        public Draft textQualified(boolean textQualified) {
            return setValue(Setting.TEXT_QUALIFIED, textQualified);
        }

        public Draft quote(char quote) {
            if (getValue(Setting.ESCAPE).equals(getValue(Setting.QUOTE))) {
                values.put(Setting.ESCAPE, quote);
            }
            return setValue(Setting.QUOTE, quote);
        }

        public Draft escape(char escape) {
            return setValue(Setting.ESCAPE, escape);
        }

        public Draft hasHeader(boolean hasHeader) {
            return setValue(Setting.HAS_HEADER, hasHeader);
        }

        public Draft skipLines(int lineCount) {
            return setValue(Setting.SKIP_LINES, lineCount);
        }

        public Draft columnBreaks(List<Integer> positions) {
            columnBreaks = positions;
            values.put(Setting.COLUMN_SEPARATOR, "");
            chosen.remove(Setting.COLUMN_SEPARATOR);
            return setValue(Setting.COLUMN_BREAKS, positions);
        }

        public Draft sheet(String sheet) {
            return setValue(Setting.SHEET, sheet);
        }

        public Draft entry(String entry) {
            return setValue(Setting.ENTRY, entry);
        }

        private Draft copySetting(Setting setting, FileFormat source) {
            return switch (setting) {
                case COLUMN_SEPARATOR -> columnSeparator(source.columnSeparator);
                case COLUMN_BREAKS -> columnBreaks(source.columnBreaks);
                case QUOTE -> quote(source.quote);
                default -> setValue(setting, source.get(setting));
            };
        }

        private Draft setValue(Setting setting, Object value) {
            values.put(setting, value);
            chosen.add(setting);
            return this;
        }

        private Object getValue(Setting setting) {
            return requireNonNull(values.get(setting));
        }

        private FileFormat build(Set<Setting> chosenSettings) {
            return new FileFormat(
                    (String) getValue(Setting.ENCODING),
                    (String) getValue(Setting.COLUMN_SEPARATOR),
                    (String) getValue(Setting.ROW_TERMINATOR),
                    (boolean) getValue(Setting.TEXT_QUALIFIED),
                    (char) getValue(Setting.QUOTE),
                    (char) getValue(Setting.ESCAPE),
                    (boolean) getValue(Setting.HAS_HEADER),
                    (int) getValue(Setting.SKIP_LINES),
                    columnBreaks,
                    (String) getValue(Setting.SHEET),
                    (String) getValue(Setting.ENTRY),
                    chosenSettings);
        }
    }
}
