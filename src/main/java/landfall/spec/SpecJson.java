package landfall.spec;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import landfall.base.Json;
import landfall.base.LandfallException;
import org.jspecify.annotations.Nullable;

/// Serializes and parses the JSON form of a spec, as stored in the database and in spec files. Optional fields are
/// omitted when they have their default value.
public final class SpecJson {
    public static final int FORMAT_VERSION = 2;

    private SpecJson() {}

    public static String serialize(DataFileSpec spec) {
        LoadSettings settings = spec.settings();
        return new Json()
                .put("formatVersion", FORMAT_VERSION)
                .put("key", spec.key())
                .put("baseTable", spec.baseTable())
                .put("existingTable", spec.existingTable())
                .put("keyConfirmed", spec.keyConfirmed())
                .put("format", toJson(spec.format()))
                .put(
                        "settings",
                        new Json()
                                .put("maxInvalidRows", settings.maxInvalidRows())
                                .put("batchSize", settings.batchSize())
                                .put("mode", settings.mode().toString())
                                .put("parentKeys", nullIfDefault(settings.parentKeys(), List.of()))
                                .put("wholeTable", nullIfDefault(settings.wholeTable(), false))
                                .put("archiveDirectory", settings.archiveDirectory()))
                .put("columns", spec.columns().stream().map(SpecJson::toJson).toList())
                .toIndentedString();
    }

    public static Json toJson(FileFormat format) {
        Json json = new Json();
        for (FileFormat.Setting setting : FileFormat.Setting.values()) {
            json.put(setting.toString(), format.get(setting));
        }
        return json.put("chosen", toSortedNames(format.chosen()));
    }

    public static Json toJson(ColumnSpec column) {
        ValueFormat format = column.format();
        Set<TextForm> provenForms = format.provenForms();
        ColumnRules rules = column.rules();
        return new Json()
                .put("name", column.name())
                .put("header", nullIfDefault(column.header(), column.name()))
                .put("type", column.type().toString())
                .put("width", column.width())
                .put("precision", column.type().isDecimal() ? column.precision() : null)
                .put(
                        "scale",
                        column.type().isDecimal() || column.type() == ColumnType.DATE_TIME ? column.scale() : null)
                .put("nullable", column.nullable())
                .put("key", column.key())
                .put("load", nullIfDefault(column.load(), true))
                .put("optional", nullIfDefault(column.optional(), false))
                .put("decimalMark", Objects.toString(format.decimalMark(), null))
                .put("unit", nullIfDefault(format.unit(), ""))
                .put("dateOrder", Objects.toString(format.dateOrder(), null))
                .put("firstYear", nullIfDefault(format.firstYear(), ValueFormat.PLAIN.firstYear()))
                .put("zoned", nullIfDefault(format.zoned(), false))
                .put("provenForms", provenForms == null ? null : toSortedNames(provenForms))
                .put("cellsAsDisplayed", nullIfDefault(format.cellsAsDisplayed(), false))
                .put("minDigits", nullIfDefault(format.zeroPadding().length(), 0))
                .put("padZeros", nullIfDefault(format.zeroPadding().restored(), false))
                .put("nullMarkers", nullIfDefault(column.nullMarkers(), ColumnSpec.STANDARD_NULL_MARKERS))
                .put("allowed", nullIfDefault(rules.allowed(), List.of()))
                .put("min", rules.min())
                .put("max", rules.max())
                .put("pattern", rules.pattern())
                .put("pinned", nullIfDefault(toSortedNames(column.pinned()), List.of()))
                .put("description", nullIfDefault(column.description(), ""))
                .put("reason", nullIfDefault(column.reason(), ""));
    }

    public static DataFileSpec parse(String text) {
        Json json = Json.parse(text);
        long version = json.getLong("formatVersion", FORMAT_VERSION);
        if (version > FORMAT_VERSION) {
            throw LandfallException.refused("This spec has format version " + version
                    + ", but the maximum supported version is " + FORMAT_VERSION + ". Install a newer Landfall.");
        }
        String key = json.getString("key");
        json.hasField("$schema");
        DataFileSpec spec = new DataFileSpec(
                key,
                json.getString("baseTable", key),
                json.getStringOrNull("existingTable"),
                parseFormat(json.getObject("format")),
                parseSettings(json.getObject("settings")),
                json.getObjectList("columns").stream()
                        .map(SpecJson::parseColumn)
                        .toList(),
                json.getBoolean("keyConfirmed", true));
        json.rejectUnknownFields();
        // A handwritten spec has no `chosen` array, and its separator is not that of a scanned file.
        return version == 1 && json.getObject("format").hasField("chosen") ? deriveProvenForms(spec) : spec;
    }

    /// Restricts each decimal mark of a version 1 spec to files with the spec's column separator. Version 1 does
    /// not record the form of dates, so its date orders apply to every form.
    private static DataFileSpec deriveProvenForms(DataFileSpec spec) {
        String separator = spec.format().columnSeparator();
        Set<TextForm> forms = Set.of(TextForm.ofNumber('.', separator), TextForm.ofNumber(',', separator));
        return spec.withEachColumn(
                column -> column.type().isNumber() && column.format().decimalMark() != null
                        ? column.with(c -> c.format = c.format.withProvenForms(forms))
                        : column);
    }

    private static FileFormat parseFormat(Json json) {
        FileFormat defaults = FileFormat.DETECT;
        char quote = json.getChar("quote", defaults.quote());
        // A handwritten spec has no `chosen` array, so every setting that it contains is treated as chosen.
        Set<FileFormat.Setting> chosen = json.hasField("chosen")
                ? json.getEnumSet("chosen", FileFormat.Setting.class)
                : Stream.of(FileFormat.Setting.values())
                        .filter(setting -> json.hasField(setting.toString()))
                        .collect(Collectors.toSet());
        FileFormat format = new FileFormat(
                json.getString("encoding", defaults.encoding()),
                json.getString("columnSeparator", defaults.columnSeparator()),
                json.getString("rowTerminator", defaults.rowTerminator()),
                json.getBoolean("textQualified", defaults.textQualified()),
                quote,
                json.getChar("escape", quote),
                json.getBoolean("hasHeader", defaults.hasHeader()),
                json.getNonNegativeInt("skipLines", defaults.skipLines()),
                json.getList("columnBreaks", Integer.class),
                json.getString("sheet", defaults.sheet()),
                json.getString("entry", defaults.entry()),
                chosen);
        json.rejectUnknownFields();
        return format;
    }

    private static LoadSettings parseSettings(Json json) {
        LoadSettings defaults = LoadSettings.DEFAULT;
        LoadSettings settings = new LoadSettings(
                json.getLong("maxInvalidRows", defaults.maxInvalidRows()),
                json.getNonNegativeInt("batchSize", defaults.batchSize()),
                json.hasField("mode") ? json.getEnum("mode", MergeMode.class) : defaults.mode(),
                json.getList("parentKeys", String.class),
                json.getBoolean("wholeTable", defaults.wholeTable()),
                json.getStringOrNull("archiveDirectory"));
        json.rejectUnknownFields();
        return settings;
    }

    private static ColumnSpec parseColumn(Json json) {
        ColumnSpec column = ColumnSpec.of(json.getString("name"), json.getEnum("type", ColumnType.class))
                .with(c -> {
                    c.header = json.getString("header", c.name);
                    c.width = json.getNonNegativeInt("width", c.width);
                    c.precision = json.getNonNegativeInt("precision", c.precision);
                    c.scale = json.getNonNegativeInt("scale", c.scale);
                    c.nullable = json.getBoolean("nullable", c.nullable);
                    c.key = json.getBoolean("key", c.key);
                    c.load = json.getBoolean("load", c.load);
                    c.optional = json.getBoolean("optional", c.optional);
                    c.format = new ValueFormat(
                            json.hasField("decimalMark") ? json.getEnum("decimalMark", DecimalMark.class) : null,
                            json.getString("unit", ""),
                            json.hasField("dateOrder") ? json.getEnum("dateOrder", DateOrder.class) : null,
                            json.getNonNegativeInt("firstYear", c.format.firstYear()),
                            json.getBoolean("zoned", false),
                            json.hasField("provenForms") ? json.getEnumSet("provenForms", TextForm.class) : null,
                            json.getBoolean("cellsAsDisplayed", false),
                            new ZeroPadding(
                                    json.getNonNegativeInt("minDigits", 0), json.getBoolean("padZeros", false)));
                    c.nullMarkers =
                            json.hasField("nullMarkers") ? json.getList("nullMarkers", String.class) : c.nullMarkers;
                    c.rules = new ColumnRules(
                            json.getList("allowed", String.class),
                            json.getStringOrNull("min"),
                            json.getStringOrNull("max"),
                            json.getStringOrNull("pattern"));
                    c.pinned.addAll(json.getEnumSet("pinned", ColumnSpec.Pin.class));
                    c.description = json.getString("description", "");
                    c.reason = json.getString("reason", "");
                });
        json.rejectUnknownFields();
        return column;
    }

    private static <E extends Enum<E>> List<String> toSortedNames(Set<E> constants) {
        return constants.stream().sorted().map(Object::toString).toList();
    }

    private static @Nullable Object nullIfDefault(Object value, Object defaultValue) {
        return value.equals(defaultValue) ? null : value;
    }
}
