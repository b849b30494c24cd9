package landfall.read.text;

import java.util.List;
import java.util.Set;
import landfall.read.InputFormat;
import landfall.read.RecordFile;
import landfall.read.Row;
import landfall.read.UnsupportedFileDetector;
import landfall.spec.FileFormat;
import landfall.storage.DecompressedFile;
import org.jspecify.annotations.Nullable;

/// Delimited and fixed-width text.
///
/// @param chunkSize the number of characters that one thread tokenizes at a time
public record TextFormat(int chunkSize) implements InputFormat {
    public TextFormat() {
        this(TextChunkReader.DEFAULT_CHUNK_SIZE);
    }

    /// Parses the text that [Row#getRawText] returns for a row without source text. Returns at most two rows.
    public static List<Row> parseTabSeparated(String rawText, int columnCount) {
        return Tokenizer.of(
                        FileFormat.DETECT.choose(f -> f.columnSeparator("\t").textQualified(false)), columnCount, false)
                .tokenize(rawText.toCharArray(), true, 2)
                .rows();
    }

    @Override
    public List<String> getExtensions() {
        return List.of("csv", "tsv", "txt", "psv", "dat");
    }

    @Override
    public Set<FileFormat.Setting> getOptions() {
        return Set.of(
                FileFormat.Setting.ENCODING,
                FileFormat.Setting.COLUMN_SEPARATOR,
                FileFormat.Setting.ROW_TERMINATOR,
                FileFormat.Setting.TEXT_QUALIFIED,
                FileFormat.Setting.QUOTE,
                FileFormat.Setting.ESCAPE,
                FileFormat.Setting.COLUMN_BREAKS);
    }

    @Override
    public boolean matchesContent(byte[] headBytes) {
        return true;
    }

    @Override
    public boolean matchesSavedFormat(FileFormat savedFormat) {
        return true;
    }

    @Override
    public RecordFile open(
            DecompressedFile file, byte[] headBytes, FileFormat requestedFormat, @Nullable FileFormat savedFormat) {
        UnsupportedFileDetector.checkBytes(file.getName(), headBytes);
        return TextFile.detect(file, headBytes, requestedFormat, savedFormat, chunkSize);
    }
}
