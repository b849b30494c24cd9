package landfall.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import landfall.base.Remedy.Action;
import landfall.spec.Question;
import org.junit.jupiter.api.Test;

class NoticeTest {
    @Test
    void addsOptionsToEndOfFirstLine() {
        Notice notice = Notice.error(
                "Choose a key, or add every row.\n  7 is on line 2.",
                Remedy.anyOf(Action.ADD_KEY, Action.USE_APPEND_MODE));

        assertThat(notice.formatWithOptions())
                .isEqualTo("Choose a key, or add every row (--key; --mode append).\n  7 is on line 2.");
        assertThat(Notice.of("Nothing to do.").formatWithOptions()).isEqualTo("Nothing to do.");
    }

    @Test
    void quotesOptionValuesForShell() {
        assertThat(Notice.error("It would fit.", new Remedy.ChangeType("Unit Price", "Money"))
                        .formatWithOptions())
                .matches("It would fit \\(--type ['\"]Unit Price=Money['\"]\\)\\.");
        assertThat(Notice.error("Confirm it.", new Remedy.ConfirmKey(List.of("A", "B")))
                        .formatWithOptions())
                .isEqualTo("Confirm it (--key A,B).");
    }

    @Test
    void listsChoicesOfQuestionOnlyInMessage() {
        Question question = new Question(
                "Month or day first?",
                List.of(
                        new Question.Choice("Month first", "--date-order mdy", answers -> answers),
                        new Question.Choice("Day first", "--date-order dmy", answers -> answers)));

        assertThatThrownBy(() -> Question.requireNone(List.of(question)))
                .isInstanceOfSatisfying(LandfallException.class, e -> {
                    assertThat(e.getText()).isEqualTo("Month or day first?");
                    assertThat(e.getMessage())
                            .isEqualTo(
                                    "Month or day first?\n  --date-order mdy  (Month first)\n  --date-order dmy  (Day first)");
                });
    }
}
