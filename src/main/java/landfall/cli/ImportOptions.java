package landfall.cli;

import java.util.function.UnaryOperator;
import landfall.db.DatabaseAddress;
import landfall.spec.LoadSettings;
import landfall.storage.DataFile;
import landfall.task.ImportRequest;
import picocli.CommandLine.Mixin;

/// All options of a file import, except the file itself and the database.
final class ImportOptions {
    @Mixin
    SpecOptions spec = new SpecOptions();

    @Mixin
    MergeOptions merge = new MergeOptions();

    @Mixin
    LoadOptions load = new LoadOptions();

    @Mixin
    ValueOptions values = new ValueOptions();

    ImportRequest.Builder createRequestBuilder(
            DataFile file, DatabaseAddress address, UnaryOperator<LoadSettings> runOverrides) {
        return spec.createRequestBuilder(file, address)
                .answers(values.toAnswers())
                .keyColumns(merge.getKeyColumns())
                .settings(settings -> merge.applyPersistentOptions(load.applyPersistentOptions(settings)))
                .thisRunOnly(settings -> runOverrides.apply(merge.applyRunOptions(load.applyRunOptions(settings))));
    }
}
