package landfall.read;

import java.util.List;
import java.util.stream.Stream;
import landfall.read.excel.WorkbookFormat;
import landfall.read.text.TextFormat;

/// The list of supported input formats.
public final class InputFormats {
    /// In detection order. Text is last, because it matches any content.
    public static final List<InputFormat> ALL = List.of(new WorkbookFormat(), new TextFormat());

    private InputFormats() {}

    /// Returns the extensions of all formats, and those of the compressed files that can contain them.
    public static List<String> listExtensions() {
        return Stream.concat(
                        ALL.reversed().stream().flatMap(format -> format.getExtensions().stream()),
                        Stream.of("gz", "zip"))
                .toList();
    }
}
