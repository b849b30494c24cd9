package landfall.cli;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import landfall.base.LandfallException;
import landfall.spec.Answers;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Options that set column types and header mappings, and resolve ambiguous date and number formats.
final class ValueOptions {
    @Mixin
    FormatOptions format = new FormatOptions();

    @Option(names = "--date-order", paramLabel = "mdy|dmy|ymd", description = "How to read a date such as 01/02/2024.")
    @Nullable DateOrder dateOrder;

    @Option(names = "--decimal-mark", paramLabel = "point|comma", description = "How to read a number such as 1,234.")
    @Nullable DecimalMark decimalMark;

    @Option(names = "--all-text", description = "Load every column as text.")
    boolean allText;

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            converter = {CommandLine.UseDefaultConverter.class, EnumConverter.ColumnTypeConverter.class},
            description =
                    "Give a column a type: Boolean, Integer, NumericString, Money, Measure, Date, DateTime or String.")
    Map<String, ColumnType> columnTypes = new LinkedHashMap<>();

    @Option(
            names = "--map",
            paramLabel = "HEADER=COLUMN",
            description = "Fill a column of the spec or table from a header with another name.")
    Map<String, String> headerMapping = new LinkedHashMap<>();

    @Option(names = "--absent", paramLabel = "COLUMN", description = "Go on although the file lacks this column.")
    Set<String> absentColumns = new LinkedHashSet<>();

    @Option(
            names = "--pad-zeros",
            paramLabel = "COLUMN",
            description = "Restore the leading zeros that the codes in COLUMN have lost.")
    Set<String> paddedColumns = new LinkedHashSet<>();

    @Option(names = "--no-pad-zeros", paramLabel = "COLUMN", description = "Load the short codes in COLUMN as written.")
    Set<String> unpaddedColumns = new LinkedHashSet<>();

    Answers toAnswers() {
        Map<String, Boolean> zeroPadding = new LinkedHashMap<>();
        paddedColumns.forEach(column -> zeroPadding.put(column, true));
        for (String column : unpaddedColumns) {
            if (zeroPadding.put(column, false) != null) {
                throw LandfallException.usage("--pad-zeros and --no-pad-zeros both name the column " + column + ".");
            }
        }
        return new Answers(
                format.toFileFormat(),
                dateOrder,
                decimalMark,
                allText,
                false,
                columnTypes,
                headerMapping,
                absentColumns,
                format.toRowAnswers(),
                zeroPadding);
    }
}
