package landfall.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import landfall.base.DataFolder;
import landfall.base.LandfallException;

/// The synthetic claims files bundled with Landfall, one for each of two days.
public final class SampleFiles {
    public static final int DAY_COUNT = 2;

    private SampleFiles() {}

    /// Copies the sample for the zero-based `dayIndex` into `dataDirectory` and returns the copy.
    public static DataFile extractFile(int dayIndex, DataFolder dataDirectory) {
        String name = "sample_claims_2026-03-0" + (dayIndex + 1) + ".csv";
        Path target = dataDirectory.file("sample", name);
        try (InputStream in = requireNonNull(SampleFiles.class.getResourceAsStream("/landfall/sample/" + name))) {
            Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
            return DataFile.of(target);
        } catch (IOException e) {
            throw LandfallException.failed("Could not write " + target, e);
        }
    }
}
