package landfall.read;

import java.util.List;
import java.util.Set;
import landfall.spec.FileFormat;
import landfall.storage.DecompressedFile;
import org.jspecify.annotations.Nullable;

/// One kind of input file. An implementation references its library only from the [RecordFile] that `open` returns,
/// so the library is not loaded until a file of that kind is read.
public interface InputFormat {
    /// Returns the file name extensions that a file chooser offers, in lower case and without the dot. Detection
    /// never uses them.
    List<String> getExtensions();

    /// Returns the settings that apply to this format only. The header, the lines to skip and the zip entry apply
    /// to every format.
    Set<FileFormat.Setting> getOptions();

    /// Returns whether a file that starts with `headBytes`, after decompression, has this format.
    boolean matchesContent(byte[] headBytes);

    /// Returns whether `savedFormat` was detected from a file of this format.
    boolean matchesSavedFormat(FileFormat savedFormat);

    /// Detects the options that `requestedFormat` leaves unset.
    ///
    /// @param savedFormat the format of earlier files of this kind with the same spec, or null if there were none
    RecordFile open(
            DecompressedFile file, byte[] headBytes, FileFormat requestedFormat, @Nullable FileFormat savedFormat);
}
