package landfall.cli;

import picocli.CommandLine.Mixin;

/// Base class of the commands that work on a database. Provides `--db`, `--param` and `--json`.
abstract class DatabaseCommand extends JsonCommand {
    @Mixin
    DatabaseOption database = new DatabaseOption();
}
