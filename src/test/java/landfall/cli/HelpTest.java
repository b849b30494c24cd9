package landfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import landfall.base.CancelSignal;
import landfall.testing.AbstractWorkspaceTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class HelpTest extends AbstractWorkspaceTest {
    private CommandLine createCommandLine() {
        PrintWriter nullWriter = new PrintWriter(Writer.nullWriter());
        return new Cli(new Terminal(nullWriter, nullWriter, false), workspace.dataDirectory, new CancelSignal())
                .createCommandLine("");
    }

    private static Stream<CommandLine> listSubcommandsRecursively(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .flatMap(command -> Stream.concat(Stream.of(command), listSubcommandsRecursively(command)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "import", "spec diff"})
    void treatsHelpPrefixAsHelpOption(String command) {
        String help = workspace
                .runCli((Object[]) ("help " + command).split(" "))
                .assertSuccess()
                .stdout();
        assertThat(help)
                .startsWith("Usage: landfall " + command)
                .isEqualTo(workspace
                        .runCli((Object[]) (command + " --help").strip().split(" "))
                        .stdout());
    }

    @Test
    void completesOptionValuesAndEnablesDefaultFileCompletion() {
        assertThat(workspace.runCli("completion").assertSuccess().stdout())
                .contains("soft-delete", "frictionless", "-o default landfall")
                .doesNotContain("+o default");
    }

    @Test
    void providesParsableSingleLineExamplesForEveryCommand() {
        assertThat(listSubcommandsRecursively(createCommandLine())).isNotEmpty().allSatisfy(command -> {
            CommandLine.Model.CommandSpec spec = command.getCommandSpec();
            assertThat(spec.args())
                    .allSatisfy(argument -> assertThat(argument.description()).isNotEmpty());
            assertThat(spec.usageMessage().footer())
                    .anyMatch(example -> example.contains(spec.qualifiedName()))
                    .allSatisfy(example -> {
                        assertThat(example).hasSizeLessThan(80);
                        String[] arguments = Pattern.compile("\"[^\"]*\"|\\S+")
                                .matcher(example.replaceAll(".*landfall | > .*|\\)$", ""))
                                .results()
                                .map(MatchResult::group)
                                .toArray(String[]::new);
                        assertThat(createCommandLine().parseArgs(arguments).hasSubcommand())
                                .isTrue();
                    });
        });
    }
}
