package landfall.db;

import java.util.Locale;

/// A table's unquoted schema and name. [Database#resolveTableName] returns the canonical form, which is the same for
/// every spelling of one table apart from letter case.
///
/// @param schema empty for the session's schema
public record TableName(String schema, String name) {
    /// Returns the name of a table in the session's schema. A dot in `name` is part of the name.
    public static TableName of(String name) {
        return new TableName("", name);
    }

    public String getSchemaOrElse(String sessionSchema) {
        return schema.isEmpty() ? sessionSchema : schema;
    }

    /// Returns the case-insensitive key under which the catalog stores this table.
    public String toLookupKey() {
        return toString().toLowerCase(Locale.ROOT);
    }

    public boolean equalsIgnoreCase(TableName other) {
        return toLookupKey().equals(other.toLookupKey());
    }

    /// Returns `name` or `schema.name`, as a user would type it.
    @Override
    public String toString() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}
