package landfall.spec;

import java.util.List;
import java.util.function.UnaryOperator;
import landfall.base.LandfallException;
import landfall.base.Notice;
import landfall.base.Remedy;

/// An ambiguity that the user must resolve. Nothing is loaded while a question is unanswered.
public record Question(String text, List<Choice> choices) {
    /// One possible interpretation.
    ///
    /// @param option the command-line option that selects this choice
    public record Choice(String label, String option, UnaryOperator<Answers> answer) {}

    public Question {
        choices = List.copyOf(choices);
    }

    /// Returns `text` followed by one line per choice, for CLI output and exception messages.
    public String withOptions() {
        return toNotice().formatWithOptions();
    }

    private Notice toNotice() {
        return new Notice(
                Notice.Kind.QUESTION,
                text,
                new Remedy.Answer(choices.stream()
                        .map(choice -> new Remedy.Choice(choice.label(), choice.option()))
                        .toList()));
    }

    /// Throws if `questions` is not empty.
    public static void requireNone(List<Question> questions) {
        if (!questions.isEmpty()) {
            throw LandfallException.refused(
                    "A question needs an answer",
                    questions.stream().map(Question::toNotice).toList());
        }
    }
}
