package landfall.scan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import landfall.spec.ValueFormat;

/// Collects a notice for each case in which a stored value differs from the file's literal text. Columns with the same
/// notice are listed in one message.
public final class ValueNotices {
    private final Map<String, List<String>> columnsByNotice = new LinkedHashMap<>();
    private final List<Notice> standaloneNotices = new ArrayList<>();

    void addTrailingColumnsNotice(int columnCount) {
        if (columnCount > 0) {
            standaloneNotices.add(Notice.of(
                    Notice.Kind.COLUMN_LAYOUT,
                    "Skipped " + MessageFormatter.formatCount(columnCount, "nameless, empty column")
                            + " at the end of each line."));
        }
    }

    void addRenameNotice(ColumnSpec column) {
        if (!column.header().isEmpty() && !column.header().equals(column.name())) {
            standaloneNotices.add(Notice.of(
                    Notice.Kind.COLUMN_LAYOUT,
                    "The column " + MessageFormatter.quote(column.header()) + " is named " + column.name() + "."));
        }
    }

    void addValueNotices(ColumnSpec column, ColumnProfile profile) {
        addNullMarkerNotices(column, profile.streamNullMarkers(column.type()));
        ValueFormat format = column.format();
        if (format.zeroPadding().restored()
                && profile.digitCodes.getMinLength() < format.zeroPadding().length()) {
            addColumnNotice(
                    "Codes are padded with zeros to " + format.zeroPadding().length() + " digits", column);
        }
        if (column.type().isNumber()) {
            NumberStatistics numberStatistics = profile.getNumberStatistics(format.decimalMark());
            if (format.isPercent()) {
                addColumnNotice("Percentages are loaded as written, so 12.5% is 12.5,", column);
            }
            if (format.decimalMark() == DecimalMark.COMMA) {
                addColumnNotice("The comma is read as the decimal mark", column);
            } else if (column.type() == ColumnType.INTEGER && numberStatistics.grouped.hasOccurrences()) {
                addColumnNotice("Thousands marks are dropped", column);
            }
            if (profile.heuristics.isDate()
                    && !profile.heuristics.isQuantity()
                    && numberStatistics.maxIntegerDigits == 5) {
                addColumnNotice("What may be a spreadsheet's day numbers, not dates, are loaded as numbers", column);
            }
            if (numberStatistics.hasRoundedLongNumbers()) {
                addColumnNotice(
                        "A spreadsheet may have shortened long numbers to the form 1.23E+11, losing digits,", column);
            }
        } else if (column.type() == ColumnType.STRING) {
            OccurrenceCounter monthFirstFailures = profile.getDateStatistics(DateOrder.MDY).failures;
            OccurrenceCounter dayFirstFailures = profile.getDateStatistics(DateOrder.DMY).failures;
            if (monthFirstFailures.hasOccurrences()
                    && dayFirstFailures.hasOccurrences()
                    && !monthFirstFailures.getFirstValue().equals(dayFirstFailures.getFirstValue())) {
                addColumnNotice(
                        "Some dates have the day first and some the month, so they are loaded as text,", column);
            }
        } else if (column.type().isTemporal()) {
            DateStatistics dateStatistics = profile.getDateStatistics(format.dateOrder());
            if (format.dateOrder() != null && dateStatistics.orderDependent.hasOccurrences()) {
                addColumnNotice("Dates are read with the " + format.dateOrder().label(), column);
            }
            if (dateStatistics.twoDigitYears.hasOccurrences()) {
                addTwoDigitYearNotice(column);
            }
            if (format.zoned()) {
                addColumnNotice("Times with an offset are stored as instants, and shown in UTC,", column);
            }
        }
    }

    /// Adds a notice for each of `observedMarkers` that `column` loads as null.
    ///
    /// @param observedMarkers the null markers and missing-value tokens that occur in the column
    public void addNullMarkerNotices(ColumnSpec column, Stream<String> observedMarkers) {
        observedMarkers
                .filter(column.nullMarkers()::contains)
                .forEach(marker -> addColumnNotice('"' + marker + "\" is loaded as null", column));
    }

    public void addTwoDigitYearNotice(ColumnSpec column) {
        int firstYear = column.format().firstYear();
        addColumnNotice(
                firstYear == ValueFormat.NEVER_FUTURE
                        ? "Two-digit years are read as the latest that is not in the future"
                        : "Two-digit years are read as " + firstYear + " to " + (firstYear + 99),
                column);
    }

    private void addColumnNotice(String notice, ColumnSpec column) {
        columnsByNotice.computeIfAbsent(notice, _ -> new ArrayList<>()).add(column.name());
    }

    public List<Notice> listNotices() {
        return Stream.concat(
                        standaloneNotices.stream(),
                        columnsByNotice.entrySet().stream()
                                .map(entry -> Notice.of(
                                        entry.getKey() + " in " + MessageFormatter.formatList(entry.getValue()) + ".")))
                .toList();
    }
}
