package landfall.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.catalog.SavedSpec;
import landfall.db.Dialect;
import landfall.db.registry.DialectRegistry;
import landfall.merge.SourceTableDdl;
import landfall.spec.DataFileSpec;
import landfall.spec.SpecJson;
import landfall.spec.TableSchema;

/// An export format for a spec. No format includes cell values or secrets.
public record SpecExport(String option, String label, String extension, Function<SavedSpec, String> renderer) {
    public static List<SpecExport> listFormats() {
        Stream<SpecExport> documentFormats = Stream.of(
                new SpecExport("json", "Spec as JSON", ".json", savedSpec -> SpecJson.serialize(savedSpec.spec())),
                new SpecExport("html", "Data dictionary (HTML)", ".html", DataDictionary::renderHtml),
                new SpecExport(
                        "frictionless",
                        "Frictionless Table Schema",
                        ".schema.json",
                        savedSpec -> TableSchema.json(savedSpec.spec())));
        return Stream.concat(
                        documentFormats, DialectRegistry.listDialects().stream().map(SpecExport::createDdlFormat))
                .toList();
    }

    private static SpecExport createDdlFormat(Dialect dialect) {
        return new SpecExport(
                MessageFormatter.normalizeName(dialect.getProductName()),
                "CREATE TABLE for " + dialect.getProductName(),
                ".sql",
                savedSpec -> {
                    DataFileSpec spec = dialect.applyLimits(savedSpec.spec());
                    return SourceTableDdl.buildCreateTableSql(
                                    dialect,
                                    spec,
                                    spec.loadedColumns(),
                                    spec.keyConfirmed()
                                            || (savedSpec.isApproved()
                                                    && !spec.keyNames().isEmpty()))
                            + ";\n";
                });
    }

    public static SpecExport requireByOption(String option) {
        return listFormats().stream()
                .filter(format -> format.option.equalsIgnoreCase(option))
                .findFirst()
                .orElseThrow(() -> LandfallException.usage("There is no format " + MessageFormatter.quote(option)
                        + ". The formats are "
                        + MessageFormatter.formatList(
                                listFormats().stream().map(SpecExport::option).toList()) + "."));
    }

    public Path writeTo(Path file, SavedSpec savedSpec) {
        try {
            return Files.writeString(file, renderer.apply(savedSpec));
        } catch (IOException e) {
            throw LandfallException.failed("Could not write " + file, e);
        }
    }
}
