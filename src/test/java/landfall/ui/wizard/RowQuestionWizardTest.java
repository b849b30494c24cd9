package landfall.ui.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import landfall.ui.AbstractWindowTest;
import org.junit.jupiter.api.Test;

class RowQuestionWizardTest extends AbstractWindowTest {
    @Test
    void blocksColumnsStepUntilTotalsQuestionIsAnswered() {
        openFile(workspace.writeFile("sites.csv", "ID,Site,Paid", "1,Ely,10.33", "2,Rye,20.33", "Total,,30.67"));
        advanceToStep("Columns");
        waitForText("looks like a totals row");
        assertThat(isDisabled("#next")).isTrue();

        clickNode("Skip it, and load the other rows");
        advanceToStep("Done");
        waitForNode("#merged");

        assertThat(workspace.readRows("SourceSites")).containsExactly("1|Ely|10.33", "2|Rye|20.33");
    }
}
