package landfall.export;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import landfall.catalog.Run;
import landfall.catalog.SavedSpec;
import landfall.spec.ColumnSpec;
import landfall.spec.DataFileSpec;

/// Renders a spec as a self-contained HTML page with no scripts or external resources.
final class DataDictionary {
    @SuppressWarnings("InlineFormatString") // The template is more readable as a constant.
    private static final String PAGE_TEMPLATE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s: data dictionary</title>
            <style>
            body { font: 14px/1.5 system-ui, sans-serif; color: #1f2328; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
            dl { display: grid; grid-template-columns: max-content auto; gap: .25rem 1rem; }
            dt, small { color: #59636e; }
            dd { margin: 0; }
            table { border-collapse: collapse; width: 100%%; margin-top: 1.5rem; }
            th, td { text-align: left; vertical-align: top; padding: .5rem; border-bottom: 1px solid #d1d9e0; }
            thead th { background: #f6f8fa; }
            small { display: block; font-weight: normal; }
            </style>
            </head>
            <body>
            <h1>%1$s</h1>
            <dl>
            %2$s</dl>
            <table>
            <thead><tr><th>Column</th><th>Type</th><th>Required</th><th>Description</th><th>Rules</th></tr></thead>
            <tbody>
            %3$s</tbody>
            </table>
            </body>
            </html>
            """;

    private DataDictionary() {}

    static String renderHtml(SavedSpec savedSpec) {
        DataFileSpec spec = savedSpec.spec();
        String definitions = renderDefinition("Table", spec.sourceTable())
                + renderDefinition(
                        "Version",
                        savedSpec.version() + ", saved by " + savedSpec.savedBy() + " on "
                                + Run.localTime(savedSpec.savedOn()))
                + renderDefinition("Status", savedSpec.describeStatus())
                + renderDefinition("Key", spec.keyReason())
                + renderDefinition("Merge", spec.settings().mode().label());
        return String.format(
                Locale.ROOT,
                PAGE_TEMPLATE,
                escapeHtml(spec.key()),
                definitions,
                spec.columns().stream().map(DataDictionary::renderColumnRow).collect(joining()));
    }

    private static String renderDefinition(String name, String value) {
        return "<dt>" + name + "</dt><dd>" + escapeHtml(value) + "</dd>\n";
    }

    private static String renderColumnRow(ColumnSpec column) {
        return "<tr><th scope=\"row\">" + escapeHtml(column.name())
                + renderRemark(column.header().equals(column.name()) ? "" : column.header()) + "</th><td>"
                + (column.load()
                        ? escapeHtml(column.typeAndSize())
                                + renderRemark(column.format().describe())
                        : "Not loaded")
                + "</td><td>"
                + (column.key() ? "Key" : column.nullable() ? "No" : "Yes") + "</td><td>"
                + escapeHtml(column.description()) + renderRemark(column.reason()) + "</td><td>"
                + escapeHtml(column.rules().describe()) + "</td></tr>\n";
    }

    private static String renderRemark(String remark) {
        return remark.isEmpty() ? "" : "<small>" + escapeHtml(remark) + "</small>";
    }

    private static String escapeHtml(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
