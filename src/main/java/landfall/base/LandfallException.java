package landfall.base;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expected failure. Its message is addressed to the user and includes a remedy where there is one.
public final class LandfallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /// The data was rejected and cannot be imported unchanged.
        REFUSED,
        /// The request or one of its arguments is invalid.
        USAGE,
        /// A file, network or database operation failed.
        FAILED,
        CANCELLED
    }

    private final Kind kind;
    private final String title;
    private final List<Notice> notices;

    private LandfallException(Kind kind, String message, @Nullable Throwable cause) {
        this(kind, "", List.of(Notice.of(Notice.Kind.ERROR, message)), cause);
    }

    private LandfallException(Kind kind, String title, List<Notice> notices, @Nullable Throwable cause) {
        super(String.join("\n", Notice.formatWithOptions(notices)), cause);
        this.kind = kind;
        this.title = title;
        this.notices = List.copyOf(notices);
    }

    public static LandfallException refused(String message) {
        return new LandfallException(Kind.REFUSED, message, null);
    }

    /// Creates a `REFUSED` exception.
    ///
    /// @param title a short reason for the run history; it must not contain a cell value
    public static LandfallException refused(String title, String message) {
        return refused(title, List.of(Notice.of(Notice.Kind.ERROR, message)));
    }

    /// Creates a refusal whose message has one paragraph per notice.
    public static LandfallException refused(String title, List<Notice> notices) {
        return new LandfallException(Kind.REFUSED, title, notices, null);
    }

    public static LandfallException usage(String message) {
        return new LandfallException(Kind.USAGE, message, null);
    }

    public static LandfallException failed(String message) {
        return new LandfallException(Kind.FAILED, message, null);
    }

    /// Creates a `FAILED` exception whose message is `context`, such as "Could not read a.csv", followed by a
    /// description of `cause`.
    public static LandfallException failed(String context, Throwable cause) {
        return new LandfallException(Kind.FAILED, context + ": " + describeCause(cause), cause);
    }

    static LandfallException cancelled() {
        return new LandfallException(Kind.CANCELLED, "Cancelled. Nothing was changed.", null);
    }

    /// Returns a copy that offers `alternatives` as its remedy.
    public LandfallException withRemedy(Remedy... alternatives) {
        return new LandfallException(
                kind, title, List.of(Notice.error(getText(), Remedy.anyOf(alternatives))), getCause());
    }

    /// Returns the message without command-line options.
    public String getText() {
        return String.join("\n", Notice.listTexts(notices));
    }

    public List<Notice> getNotices() {
        return notices;
    }

    public Kind kind() {
        return kind;
    }

    /// Returns the short reason, or an empty string if there is none. Unlike the message, it never contains a cell
    /// value.
    public String title() {
        return title;
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(super.getMessage(), "");
    }

    private static String describeCause(Throwable cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission was denied.";
        }
        if (cause instanceof NoSuchFileException) {
            return "there is no such file or directory.";
        }
        if (cause instanceof FileAlreadyExistsException alreadyExists) {
            return "a file already exists at " + alreadyExists.getFile() + ".";
        }
        if (cause instanceof EOFException) {
            return "unexpected end of file. It was probably truncated by an incomplete copy.";
        }
        return requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName())
                .lines()
                .findFirst()
                .orElse("");
    }
}
