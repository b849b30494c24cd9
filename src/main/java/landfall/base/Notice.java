package landfall.base;

import java.util.List;

/// A message for the user. Code branches on `kind` and `remedy`, never on `text`.
///
/// @param text names no command-line option, so the window shows it as it is
public record Notice(Kind kind, String text, Remedy remedy) {
    public enum Kind {
        INFO,
        /// How a file's columns were named or dropped when its spec was first proposed.
        COLUMN_LAYOUT,
        /// Where the file was archived after its merge.
        ARCHIVED,
        QUESTION,
        ERROR
    }

    public static Notice of(String text) {
        return of(Kind.INFO, text);
    }

    public static Notice of(Kind kind, String text) {
        return new Notice(kind, text, Remedy.NONE);
    }

    public static Notice error(String text, Remedy remedy) {
        return new Notice(Kind.ERROR, text, remedy);
    }

    public Notice withRemedy(Remedy newRemedy) {
        return new Notice(kind, text, newRemedy);
    }

    /// Returns `text` with the command-line options of `remedy`.
    public String formatWithOptions() {
        return RemedyFormatter.addOptions(text, remedy);
    }

    public static List<String> formatWithOptions(List<Notice> notices) {
        return notices.stream().map(Notice::formatWithOptions).toList();
    }

    public static List<String> listTexts(List<Notice> notices) {
        return notices.stream().map(Notice::text).toList();
    }
}
