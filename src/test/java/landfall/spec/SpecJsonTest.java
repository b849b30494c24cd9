package landfall.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import landfall.base.LandfallException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecJsonTest {
    /// Returns a spec that sets every optional field to a non-default value, so that all fields are serialized.
    private static DataFileSpec createNonDefaultSpec() {
        ColumnSpec fee = ColumnSpec.of("Fee (€)", ColumnType.MONEY).with(c -> {
            c.name = "Fee";
            c.load = false;
            c.optional = true;
            c.format = new ValueFormat(DecimalMark.COMMA, "€", DateOrder.DMY, 1930, true)
                    .withProvenForms(Set.of(TextForm.DOT_DATE))
                    .withCellsAsDisplayed(true)
                    .withZeroPadding(new ZeroPadding(5, true));
            c.nullMarkers = List.of("-");
            c.rules = new ColumnRules(List.of("1", "2"), "0", "9", "\\d");
            c.pinned.add(ColumnSpec.Pin.WIDTH);
            c.description = "Net \"fee\"";
            c.reason = "Chosen.";
        });
        return new DataFileSpec(
                "K",
                "Base",
                "dbo.T",
                FileFormat.DETECT.choose(f -> f.columnBreaks(List.of(3, 9)).skipLines(2)),
                new LoadSettings(3, 7, MergeMode.REPLACE, List.of("ID"), true, "done"),
                List.of(ColumnSpec.of("ID", ColumnType.INTEGER).asKey(), fee),
                true);
    }

    @Test
    void roundTripsSpec() {
        assertThat(SpecJson.parse(SpecJson.serialize(createNonDefaultSpec()))).isEqualTo(createNonDefaultSpec());
    }

    @Test
    void serializesExactlyThePublishedSchemaFields() throws IOException {
        Map<String, Object> schema =
                tools.jackson.jr.ob.JSON.std.mapFrom(Files.readString(Path.of("docs/spec.schema.json")));
        Set<String> serializedPaths = new TreeSet<>(Set.of("$schema"));
        collectFieldPaths(
                tools.jackson.jr.ob.JSON.std.mapFrom(SpecJson.serialize(createNonDefaultSpec())), "", serializedPaths);
        Set<String> schemaPaths = new TreeSet<>();
        collectPropertyPaths(schema, "", schemaPaths);
        assertThat(schemaPaths).isEqualTo(serializedPaths);
    }

    private static void collectFieldPaths(Object value, String path, Set<String> paths) {
        if (value instanceof List<?> items) {
            items.forEach(item -> collectFieldPaths(item, path, paths));
        } else if (value instanceof Map<?, ?> fields) {
            fields.forEach((name, field) -> {
                paths.add(path + name);
                collectFieldPaths(field, path + name + ".", paths);
            });
        }
    }

    private static void collectPropertyPaths(Map<?, ?> schema, String path, Set<String> paths) {
        if (schema.get("items") instanceof Map<?, ?> items) {
            collectPropertyPaths(items, path, paths);
        } else if (schema.get("properties") instanceof Map<?, ?> properties) {
            properties.forEach((name, property) -> {
                paths.add(path + name);
                collectPropertyPaths((Map<?, ?>) property, path + name + ".", paths);
            });
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {"key": "K", "columns": [{"name": "A", "type": "Intger"}]};                  "columns[0].type" is "Intger" but must be one of
            {"key": "K", "columns": [{"name": "A", "type": "String", "widht": 5}]};      "columns[0].widht" is not a known field
            {"key": "K", "columns": [{"name": "A", "type": "String", "width": "5"}]};    "columns[0].width" must be an integer
            {"key": "K", "columns": [{"type": "String"}]};                               "columns[0].name" is missing
            {"key": "K", "settings": {"mode": 3}};                                       "settings.mode" must be a string
            {"key": "K", "formatVersion": 3};                                            Install a newer Landfall
            {"key": "K",, };                                                             not valid JSON on line 1
            """)
    void reportsPathOfInvalidField(String json, String expectedMessage) {
        assertThatThrownBy(() -> SpecJson.parse(json))
                .isInstanceOf(LandfallException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void rebasesDisjointEditsAndRejectsConflicts() {
        DataFileSpec base = DataFileSpec.of(
                "K",
                FileFormat.DETECT,
                List.of(ColumnSpec.of("A", ColumnType.STRING), ColumnSpec.of("B", ColumnType.STRING)));
        BiFunction<String, Integer, DataFileSpec> withColumnWidth = (name, width) ->
                base.withEachColumn(column -> column.name().equals(name) ? column.with(c -> c.width = width) : column);
        assertThat(SpecRebase.rebase(withColumnWidth.apply("A", 7), base, withColumnWidth.apply("B", 9))
                        .columns())
                .extracting(ColumnSpec::width)
                .containsExactly(7, 9);
        assertThatThrownBy(() -> SpecRebase.rebase(withColumnWidth.apply("A", 7), base, withColumnWidth.apply("A", 9)))
                .hasMessageContaining("both changed the column A");
    }
}
