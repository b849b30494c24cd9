package landfall.spec;

import java.util.List;
import landfall.base.Json;

/// Converts a spec to a Frictionless Table Schema. It describes the table as Landfall exports it, with unformatted
/// numbers and ISO dates.
public final class TableSchema {
    private TableSchema() {}

    public static String json(DataFileSpec spec) {
        return new Json()
                .put(
                        "fields",
                        spec.loadedColumns().stream()
                                .map(TableSchema::toFieldDescriptor)
                                .toList())
                .put("primaryKey", spec.keyNames().isEmpty() ? null : spec.keyNames())
                .put("missingValues", List.of(""))
                .toIndentedString();
    }

    private static Json toFieldDescriptor(ColumnSpec column) {
        ColumnRules rules = column.rules();
        boolean isText = column.type().isText();
        Json constraints = new Json()
                .put("required", !column.nullable())
                .put("maxLength", isText ? column.width() : null)
                .put("minimum", rules.min())
                .put("maximum", rules.max())
                .put(
                        "pattern",
                        !isText
                                ? null
                                : rules.pattern() == null && column.type() == ColumnType.NUMERIC_STRING
                                        ? "[0-9]+"
                                        : rules.pattern())
                .put("enum", rules.allowed().isEmpty() ? null : rules.allowed());
        return new Json()
                .put("name", column.name())
                .put(
                        "type",
                        switch (column.type()) {
                            case BOOLEAN -> "boolean";
                            case INTEGER -> "integer";
                            case MONEY, MEASURE -> "number";
                            case DATE -> "date";
                            case DATE_TIME -> "datetime";
                            case NUMERIC_STRING, STRING -> "string";
                        })
                .put("description", column.description().isEmpty() ? null : column.description())
                .put("constraints", constraints);
    }
}
