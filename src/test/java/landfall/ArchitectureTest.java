package landfall;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /// Top to bottom. Packages on one level do not use each other.
    private static final List<List<String>> LEVELS = List.of(
            List.of("ui", "cli"),
            List.of("task"),
            List.of("export"),
            List.of("merge"),
            List.of("catalog", "load", "scan"),
            List.of("db", "read"),
            List.of("storage", "value"),
            List.of("spec"),
            List.of("base"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("landfall");

    @Test
    void dependsOnlyOnLowerLevels() {
        for (int level = 0; level < LEVELS.size(); level++) {
            for (String name : LEVELS.get(level)) {
                String[] forbiddenPackages = LEVELS.stream()
                        .limit(level + 1L)
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(name))
                        .map(other -> "landfall." + other + "..")
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage("landfall." + name + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbiddenPackages)
                        .check(CLASSES);
            }
        }
    }

    @Test
    void hasNoCyclesBetweenSiblingPackages() {
        for (String parent : List.of("ui", "task", "db", "read")) {
            slices().matching("landfall." + parent + ".(*)..")
                    .should()
                    .beFreeOfCycles()
                    .allowEmptyShould(true)
                    .check(CLASSES);
        }
    }

    @Test
    void keepsTaskSubpackagesBelowTask() {
        noClasses()
                .that()
                .resideInAPackage("landfall.task.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("landfall.task")
                .check(CLASSES);
    }

    @Test
    void keepsDbIndependentOfItsImplementations() {
        noClasses()
                .that()
                .resideInAPackage("landfall.db")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("landfall.db.*")
                .check(CLASSES);
    }

    @Test
    void assignsLevelToEveryPackage() {
        assertThat(CLASSES.getPackage("landfall").getSubpackages().stream().map(JavaPackage::getRelativeName))
                .containsExactlyInAnyOrderElementsOf(
                        LEVELS.stream().flatMap(List::stream).toList());
    }

    @Test
    void restrictsJavaFxToUi() {
        noClasses()
                .that()
                .resideOutsideOfPackage("landfall.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    @Test
    void restrictsDriversToDb() {
        noClasses()
                .that()
                .resideOutsideOfPackage("landfall.db..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.duckdb..", "org.postgresql..", "com.microsoft..", "net.snowflake..")
                .check(CLASSES);
    }
}
