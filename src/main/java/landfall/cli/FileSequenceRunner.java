package landfall.cli;

import java.util.List;
import java.util.function.ToIntBiFunction;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;

/// Processes files in argument order and stops at the first failure, because later files may depend on earlier ones.
final class FileSequenceRunner {
    private FileSequenceRunner() {}

    static int runUntilFailure(
            Cli cli, List<String> files, boolean jsonOutput, ToIntBiFunction<Integer, String> fileAction) {
        for (int i = 0; i < files.size(); i++) {
            int exitStatus;
            try {
                exitStatus = fileAction.applyAsInt(i, files.get(i));
            } catch (LandfallException e) {
                exitStatus = cli.reportFailure(e, files.get(i), jsonOutput);
            }
            if (exitStatus != 0) {
                if (files.size() > 1) {
                    List<String> remainingFiles = files.subList(i + 1, files.size());
                    cli.terminal.printDiagnostic("Stopped at " + files.get(i)
                            + (remainingFiles.isEmpty()
                                    ? "."
                                    : ". Not tried: " + MessageFormatter.formatList(remainingFiles) + "."));
                }
                return exitStatus;
            }
        }
        return 0;
    }
}
