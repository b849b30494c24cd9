package landfall.cli;

import landfall.base.LandfallException;
import landfall.db.DatabaseAddress;
import landfall.storage.DataFile;
import landfall.task.ImportRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Options that select the spec and the target table of an import.
final class SpecOptions {
    @Option(names = "--table", paramLabel = "BASE", description = "The base name of Import<BASE> and Source<BASE>.")
    @Nullable String table;

    @Option(names = "--spec", paramLabel = "KEY|FILE.json", description = "A saved spec, or a file that holds one.")
    @Nullable String spec;

    @Option(
            names = "--into",
            paramLabel = "TABLE",
            description = "Merge into this existing table in place of Source<BASE>.")
    @Nullable String existingTable;

    boolean hasTarget() {
        return table != null || spec != null || existingTable != null;
    }

    void requireTarget() {
        if (!hasTarget()) {
            throw LandfallException.usage("Say where the rows go, with --table BASE, --spec KEY or --into TABLE.");
        }
    }

    ImportRequest.Builder createRequestBuilder(DataFile file, DatabaseAddress database) {
        return ImportRequest.of(file, database)
                .baseTable(table)
                .existingTable(existingTable)
                .specNamed(spec);
    }
}
