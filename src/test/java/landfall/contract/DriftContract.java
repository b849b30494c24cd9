package landfall.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import landfall.spec.Answers;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.task.ImportRequest;
import landfall.task.Review;
import landfall.task.SpecLibrary;
import landfall.testing.TestWorkspace;
import org.junit.jupiter.api.Test;

/// Tests schema drift between files, and imports into tables that Landfall did not create.
public interface DriftContract extends DatabaseFixture {
    @Test
    default void addsWidensAndMakesColumnsNullable() {
        importLines("ID,Name,Rate", "1,Ann,1.5");
        String longName = "x".repeat(150);
        Review review = prepareImport(
                createRequest("Rate,ID,Name,Town", "12345678901234567890.125,2," + longName + ",Ely", ",3,Cy,"));
        assertThat(String.join("\n", review.columnChanges()))
                .containsIgnoringCase("Add the column Town")
                .containsIgnoringCase("Widen Rate")
                .containsIgnoringCase("Allow empty values in Rate")
                .contains("String(100) to String(200)");

        applyReview(review);

        assertThat(readRows())
                .containsExactly(
                        "1|Ann|1.500|null", "2|" + longName + "|12345678901234567890.125|Ely", "3|Cy|null|null");
        assertThat(new SpecLibrary(getDatabase()).listVersions("T")).hasSize(2);
    }

    @Test
    default void doesNotWidenPinnedWidth() {
        ColumnSpec nameColumn = ColumnSpec.of("Name", ColumnType.STRING).with(c -> {
            c.width = 3;
            c.pinned.add(ColumnSpec.Pin.WIDTH);
        });
        runImport(createRequest("ID,Name", "1,Ann")
                .columns(List.of(ColumnSpec.of("ID", ColumnType.INTEGER).asKey(), nameColumn)));
        assertRefused(createRequest("ID,Name", "2,Anna"), "Line 2, Name \"Anna\": Longer than 3");
    }

    @Test
    default void rejectsTypeMismatchAndSuggestsType() {
        importLines("ID,Units", "1,5");
        assertRefused(
                createRequest("ID,Units", "A2,2.5"), "Not an Integer", "--type ID=String", "--type Units=Measure");
        runImport(createRequest("ID,Units", "A2,2.5")
                .answers(Answers.NONE.withType("ID", ColumnType.STRING).withType("Units", ColumnType.MEASURE)));
        assertThat(readRows()).containsExactly("1|5.0", "A2|2.5");
        assertRefused(
                createRequest("ID,Units", "3,7").answers(Answers.NONE.withType("Units", ColumnType.INTEGER)),
                "cannot all become Integer");
        undoLastRun();
        undoLastRun();
        assertThat(readRows()).isEmpty();
    }

    @Test
    default void asksAboutMissingOrRenamedColumnAndPreservesValues() {
        importLines("ID,Surname,Town", "1,Lee,Ely");
        assertRefused(createRequest("ID,Last Name,Town", "1,Ray,Ely"), "--map 'Last Name=Surname'", "--absent Surname");
        runImport(createRequest("ID,Last Name,Town", "1,Ray,Ely")
                .answers(Answers.NONE.withMapping("Last Name", "Surname")));
        runImport(createRequest("ID,Last Name", "1,Fox", "2,Orr").answers(Answers.NONE.withAbsent("Town")));
        importLines("ID,Last Name", "2,Ott");
        assertThat(readRows()).containsExactly("1|Fox|Ely", "2|Ott|null");
    }

    @Test
    default void usesExistingTableTypesWithoutWidening() {
        executeSql(
                "CREATE TABLE {Ledger} (Ref INTEGER NOT NULL PRIMARY KEY, Fee DECIMAL(5,2) NOT NULL, Booked DATE, Memo VARCHAR(20) DEFAULT 'none')");
        executeSql("INSERT INTO {Ledger} (Ref, Fee, Memo) VALUES (1, 9.50, 'mine')");
        Function<String, ImportRequest.Builder> requestFactory = row -> createRequest("ref,Amount,booked", row)
                .existingTable("Ledger")
                .answers(Answers.NONE.withMapping("Amount", "Fee").withAbsent("Memo"));

        assertRefused(createRequest("ref,Amount,booked", "1,2,2024-01-31").existingTable("Ledger"), "--map Amount=Fee");
        assertRefused(requestFactory.apply("2,1.234,31/01/2024"), "More than 2 digits after the point");
        assertRefused(requestFactory.apply("2,1000,31/01/2024"), "More than 3 digits before the point");
        assertRefused(requestFactory.apply("2,,31/01/2024"), "A value is required");
        runImport(requestFactory.apply("1,$12,31/01/2024\n2,3.5,"));

        assertThat(TestWorkspace.readRows(getDatabase(), "Ledger", false))
                .containsExactly("1|12.00|2024-01-31|mine", "2|3.50|null|none");
        undoLastRun();
        assertThat(TestWorkspace.readRows(getDatabase(), "Ledger", true)).containsExactly("1|9.50|null|mine|null|null");
    }
}
