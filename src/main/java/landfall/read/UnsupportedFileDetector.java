package landfall.read;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Pattern;
import landfall.base.LandfallException;
import landfall.base.Remedy;
import landfall.spec.FileFormat;

/// Detects unsupported file types that are commonly selected by mistake, and names the type in the error.
public final class UnsupportedFileDetector {
    private static final Map<String, String> SIGNATURES = Map.of(
            "%PDF-", "a PDF",
            "\u00D0\u00CF\u0011\u00E0", "an old (.xls) or password-protected Office file",
            "\u0089PNG", "a PNG image",
            "\u00FF\u00D8\u00FF", "a JPEG image",
            "PAR1\u0015", "a Parquet file",
            "SQLite format 3", "a SQLite database",
            "{\\rtf", "a rich-text document",
            "7z\u00BC\u00AF", "a 7-Zip archive",
            "Rar!\u001A", "a RAR archive");
    private static final Pattern MARKUP =
            Pattern.compile("(?is)\\s*<(\\?xml|!doctype|!--|html|table|[a-z][\\w:.-]*(\\s[^<>]*)?>\\s*<)");
    private static final Pattern JSON = Pattern.compile("\\s*(\\{\\s*\"[^\"]*\"\\s*:|\\[\\s*(\\{|\\[|\\]\\s*$))");

    private UnsupportedFileDetector() {}

    public static void checkBytes(String fileName, byte[] headBytes) {
        String prefix = new String(headBytes, 0, Math.min(headBytes.length, 16), StandardCharsets.ISO_8859_1);
        SIGNATURES.forEach((signature, fileType) -> {
            if (prefix.startsWith(signature)) {
                throw createUnsupportedFileError(fileName, fileType);
            }
        });
    }

    public static void checkText(String fileName, String sample, FileFormat requestedFormat) {
        int end = sample.length();
        while (end > 0 && sample.charAt(end - 1) <= ' ') {
            end--;
        }
        if (end == 0) {
            throw createEmptyFileError(fileName);
        }
        // Not counted: SOH and FS to US, which are used as separators; ESC, which starts ANSI colour codes; and Ctrl-Z.
        long controlCharCount = 0;
        for (int offset = 0; offset < end; offset++) {
            char c = sample.charAt(offset);
            controlCharCount += c == 0 || (c > 1 && c < '\t') || (c > '\r' && c < 0x1A) ? 1 : 0;
        }
        if (controlCharCount > 2 && controlCharCount * 50 > end) {
            throw LandfallException.refused(
                            "The file is not text",
                            fileName + " is not a text file, or is in an encoding that was not recognised."
                                    + " If it is UTF-16 without a byte order mark, set the encoding to UTF-16LE.")
                    .withRemedy(new Remedy.UseEncoding("UTF-16LE"));
        }
        if (!requestedFormat.isChosen(FileFormat.Setting.COLUMN_SEPARATOR)) {
            if (MARKUP.matcher(sample).lookingAt()) {
                throw createUnsupportedFileError(fileName, "XML or a web page");
            }
            if (JSON.matcher(sample).lookingAt()) {
                throw createUnsupportedFileError(fileName, "JSON");
            }
        }
    }

    public static LandfallException createEmptyFileError(String fileName) {
        return LandfallException.refused("The file is empty", fileName + " is empty.");
    }

    public static LandfallException createUnsupportedFileError(String fileName, String fileType) {
        return LandfallException.refused(
                "The file is not a table",
                fileName + " is " + fileType + ", not a table that Landfall reads. Save its data as CSV or .xlsx.");
    }
}
