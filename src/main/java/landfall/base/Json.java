package landfall.base;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.jr.ob.JSON;

/// A JSON object being built or read. Reading a field of the wrong type throws an error that includes the field's path.
public final class Json {
    private final Map<String, Object> fields;
    private final String path;
    private final Set<String> accessedFields = new HashSet<>();

    public Json() {
        this(new LinkedHashMap<>(), "");
    }

    private Json(Map<String, Object> fields, String path) {
        this.fields = fields;
        this.path = path;
    }

    public static Json parse(String text) {
        try {
            return new Json(Map.of(), "").toObject("", JSON.std.anyFrom(text.replaceFirst("^\uFEFF", "")));
        } catch (JacksonException e) {
            String locationSuffix =
                    e.getLocation() == null ? "" : " on line " + e.getLocation().getLineNr();
            throw LandfallException.refused("This is not valid JSON" + locationSuffix + ": " + e.getOriginalMessage());
        }
    }

    /// Sets the field `name`. Does nothing if `value` is null.
    public Json put(String name, @Nullable Object value) {
        if (value != null) {
            fields.put(name, toSerializable(value));
        }
        return this;
    }

    private static Object toSerializable(Object value) {
        return switch (value) {
            case Json json -> json.fields;
            case Collection<?> items ->
                items.stream()
                        .map(item -> item == null ? null : toSerializable(item))
                        .toList();
            case Notice notice -> notice.formatWithOptions();
            case Character _, Path _, Instant _ -> value.toString();
            default -> value;
        };
    }

    public String toCompactString() {
        return serialize(fields);
    }

    /// Serializes `value`, a list or map, as single-line JSON.
    public static String serialize(Object value) {
        return JSON.std.asString(value);
    }

    /// Serializes with one field per line and LF line terminators, which keeps diffs small.
    public String toIndentedString() {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter);
        return JSON.builder().prettyPrinter(printer).build().asString(fields) + "\n";
    }

    public boolean hasField(String name) {
        accessedFields.add(name);
        return fields.get(name) != null;
    }

    public String getString(String name) {
        return requireField(name, String.class, "a string");
    }

    public String getString(String name, String defaultValue) {
        return hasField(name) ? getString(name) : defaultValue;
    }

    public @Nullable String getStringOrNull(String name) {
        return hasField(name) ? getString(name) : null;
    }

    public char getChar(String name, char defaultValue) {
        String text = getString(name, String.valueOf(defaultValue));
        if (text.length() != 1) {
            throw createFieldError(name, "must be one character, got " + text.length() + " characters");
        }
        return text.charAt(0);
    }

    public boolean getBoolean(String name, boolean defaultValue) {
        return hasField(name) ? requireField(name, Boolean.class, "true or false") : defaultValue;
    }

    public long getLong(String name, long defaultValue) {
        if (!hasField(name)) {
            return defaultValue;
        }
        Object value = fields.get(name);
        if (value instanceof Integer || value instanceof Long) {
            return ((Number) value).longValue();
        }
        throw createFieldError(name, "must be an integer");
    }

    /// Returns the field `name`, or `defaultValue` if it is missing. Throws unless the value is between 0 and
    /// `Integer.MAX_VALUE`.
    public int getNonNegativeInt(String name, int defaultValue) {
        long number = getLong(name, defaultValue);
        if (number < 0 || number > Integer.MAX_VALUE) {
            throw createFieldError(
                    name,
                    "must be between 0 and " + MessageFormatter.formatNumber(Integer.MAX_VALUE) + ", got " + number);
        }
        return (int) number;
    }

    /// Returns the constant of `enumType` whose `toString()` equals the field `name`, ignoring case. Throws if
    /// there is none.
    public <E extends Enum<E>> E getEnum(String name, Class<E> enumType) {
        return parseEnum(name, getString(name), enumType);
    }

    public <E extends Enum<E>> Set<E> getEnumSet(String name, Class<E> enumType) {
        Set<E> constants = EnumSet.noneOf(enumType);
        getList(name, String.class).forEach(text -> constants.add(parseEnum(name, text, enumType)));
        return constants;
    }

    private <E extends Enum<E>> E parseEnum(String name, String text, Class<E> enumType) {
        List<E> constants = List.of(enumType.getEnumConstants());
        return constants.stream()
                .filter(constant -> constant.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> createFieldError(
                        name,
                        "is " + MessageFormatter.quote(text) + " but must be one of "
                                + constants.stream().map(Object::toString).collect(joining(", "))));
    }

    /// Returns the array `name`, or an empty list if it is missing. Throws if an element is not an instance of
    /// `type`.
    public <T> List<T> getList(String name, Class<T> type) {
        List<?> items = hasField(name) ? requireField(name, List.class, "an array") : List.of();
        if (!items.stream().allMatch(type::isInstance)) {
            throw createFieldError(name, "must contain only elements of type " + type.getSimpleName());
        }
        return items.stream().map(type::cast).toList();
    }

    /// Returns the object `name`, or an empty object if it is missing.
    public Json getObject(String name) {
        return toObject(name, hasField(name) ? fields.get(name) : Map.of());
    }

    public List<Json> getObjectList(String name) {
        List<Object> items = getList(name, Object.class);
        return IntStream.range(0, items.size())
                .mapToObj(i -> toObject(name + "[" + i + "]", items.get(i)))
                .toList();
    }

    /// Throws if a field was never accessed. Call it after reading: such a field is probably misspelled, and
    /// ignoring it would change the document's meaning.
    public void rejectUnknownFields() {
        for (String name : fields.keySet()) {
            if (!accessedFields.contains(name)) {
                throw createFieldError(name, "is not a known field");
            }
        }
    }

    public LandfallException createFieldError(String name, String problem) {
        return LandfallException.refused("The field \"" + path + name + "\" " + problem + ".");
    }

    private Json toObject(String name, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            throw name.isEmpty()
                    ? LandfallException.refused("This is not a JSON object.")
                    : createFieldError(name, "must be an object");
        }
        Map<String, Object> copy = new LinkedHashMap<>();
        map.forEach((key, item) -> copy.put(String.valueOf(key), item));
        return new Json(copy, name.isEmpty() ? "" : path + name + ".");
    }

    private <T> T requireField(String name, Class<T> type, String typeDescription) {
        if (!hasField(name)) {
            throw createFieldError(name, "is missing");
        }
        Object value = fields.get(name);
        if (!type.isInstance(value)) {
            throw createFieldError(name, "must be " + typeDescription);
        }
        return type.cast(value);
    }
}
