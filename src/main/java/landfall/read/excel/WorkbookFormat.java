package landfall.read.excel;

import java.util.List;
import java.util.Set;
import landfall.read.InputFormat;
import landfall.read.RecordFile;
import landfall.spec.FileFormat;
import landfall.storage.DataFile;
import landfall.storage.DecompressedFile;
import org.jspecify.annotations.Nullable;

/// Excel's `.xlsx` workbooks.
public final class WorkbookFormat implements InputFormat {
    private record FileVersion(String location, String entryName, DataFile.Stamp stamp) {}

    /// The last workbook that was within the limits. The wizard opens a file again after each change of a setting.
    private volatile @Nullable FileVersion lastCheckedVersion;

    @Override
    public List<String> getExtensions() {
        return List.of("xlsx");
    }

    /// Returns no settings, so that a sheet choice from a saved spec does not reach `open` as a requested one.
    /// `open` applies it, and distinguishes it from a choice for this file.
    @Override
    public Set<FileFormat.Setting> getOptions() {
        return Set.of();
    }

    @Override
    public boolean matchesContent(byte[] headBytes) {
        return DecompressedFile.isZip(headBytes);
    }

    @Override
    public boolean matchesSavedFormat(FileFormat savedFormat) {
        return !savedFormat.sheet().isEmpty();
    }

    @Override
    public RecordFile open(
            DecompressedFile file, byte[] headBytes, FileFormat requestedFormat, @Nullable FileFormat savedFormat) {
        checkLimits(file);
        boolean sheetRequested = requestedFormat.isChosen(FileFormat.Setting.SHEET);
        FileFormat format = !sheetRequested && savedFormat != null && savedFormat.isChosen(FileFormat.Setting.SHEET)
                ? requestedFormat.choose(f -> f.sheet(savedFormat.sheet()))
                : requestedFormat;
        RecordFile sheet = WorkbookFile.detect(file, format, savedFormat);
        return sheet.sheets().size() > 1 ? new MultiSheetFile(file, sheet, sheetRequested, List.of()) : sheet;
    }

    private void checkLimits(DecompressedFile file) {
        FileVersion version = new FileVersion(file.getFile().location(), file.getEntryName(), file.getStamp());
        if (!version.equals(lastCheckedVersion)) {
            WorkbookLimits.DEFAULT.checkWorkbook(file);
            lastCheckedVersion = version;
        }
    }
}
