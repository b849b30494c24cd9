package landfall.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import landfall.base.CancelSignal;
import landfall.spec.Answers;
import landfall.spec.DataFileSpec;
import landfall.spec.Question;
import landfall.storage.DataFile;
import landfall.task.PreviewDataFile;
import landfall.testing.AbstractWorkspaceTest;

/// Reads files that are given as one string, in which `/` stands for a line terminator and `⁄` for a slash.
abstract class AbstractRowQuestionTest extends AbstractWorkspaceTest {
    /// @param rows the raw text of the data rows, joined by `/`
    record ReadResult(String rows, List<Question> questions) {}

    ReadResult readText(String text, Answers answers, DataFileSpec spec) {
        byte[] bytes = text.replace('/', '\n').replace('⁄', '/').getBytes(UTF_8);
        List<String> rows = new ArrayList<>();
        List<Question> questions = new ArrayList<>();
        PreviewDataFile.run(
                TableFile.open(DataFile.of(workspace.writeFile("t.csv", bytes)), answers, spec),
                Long.MAX_VALUE,
                row -> {
                    if (row.kind() == PreviewDataFile.Kind.DATA) {
                        rows.add(row.rawText().replace('/', '⁄'));
                    }
                },
                questions::add,
                new CancelSignal());
        return new ReadResult(String.join("/", rows), questions);
    }

    /// Asserts that `text` raises no question, and returns its data rows.
    String readWithoutQuestion(String text, DataFileSpec spec) {
        ReadResult result = readText(text, Answers.NONE, spec);
        assertThat(result.questions()).extracting(Question::text).isEmpty();
        return result.rows();
    }

    /// Asserts that `text` raises one question, which `option` resolves. Returns the data rows under that answer.
    String readWithAnswer(String text, DataFileSpec spec, String option) {
        List<Question> questions = readText(text, Answers.NONE, spec).questions();
        assertThat(questions).hasSize(1);
        assertThat(questions.getFirst().choices())
                .extracting(Question.Choice::option)
                .contains(option);
        Answers answers = questions.getFirst().choices().stream()
                .filter(choice -> choice.option().equals(option))
                .findFirst()
                .orElseThrow()
                .answer()
                .apply(Answers.NONE);
        ReadResult result = readText(text, answers, spec);
        assertThat(result.questions()).isEmpty();
        return result.rows();
    }

    static String removeHeader(String text) {
        return text.substring(text.indexOf('/') + 1);
    }
}
