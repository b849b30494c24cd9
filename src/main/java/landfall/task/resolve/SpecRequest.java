package landfall.task.resolve;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import landfall.scan.FileScan;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;
import landfall.spec.LoadSettings;
import landfall.storage.DataFile;
import org.jspecify.annotations.Nullable;

/// The parts of an import request that determine its spec. `ImportRequest` documents each of them.
public interface SpecRequest {
    DataFile file();

    @Nullable String baseTable();

    @Nullable String existingTable();

    @Nullable String specKey();

    @Nullable DataFileSpec spec();

    int basedOn();

    List<ColumnSpec> columns();

    Answers answers();

    @Nullable List<String> keyColumns();

    UnaryOperator<LoadSettings> settings();

    UnaryOperator<LoadSettings> thisRunOnly();

    Map<Long, List<@Nullable String>> corrections();

    @Nullable FileScan scan();
}
