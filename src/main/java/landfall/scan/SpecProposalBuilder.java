package landfall.scan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.read.TableFile;
import landfall.spec.Answers;
import landfall.spec.ColumnMatch;
import landfall.spec.ColumnNames;
import landfall.spec.ColumnRules;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DataFileSpec;
import landfall.spec.FileFormat;
import landfall.spec.TextForm;
import landfall.spec.ValueFormat;
import landfall.spec.ZeroPadding;

/// Builds one [Proposal] from a [FileScan]: either a new spec, or a saved spec fitted to the file.
final class SpecProposalBuilder {
    private final FileScan scan;
    private final TableFile file;
    private final boolean hasHeader;
    private final Answers answers;
    private final ValueFormatResolver formatResolver;
    private final ValueNotices notices = new ValueNotices();
    private final AmbiguityCollector ambiguities = new AmbiguityCollector();
    private final List<Proposal.TypeSuggestion> typeSuggestions = new ArrayList<>();
    private final List<String> headers;

    SpecProposalBuilder(FileScan scan, Answers answers) {
        this.scan = scan;
        this.answers = answers;
        file = scan.getFile();
        headers = scan.getSource().listColumnHeaders();
        hasHeader = scan.getSource().hasHeader();
        formatResolver = scan.getFormatResolver(answers);
    }

    Proposal buildNew(String baseTable) {
        List<String> columnNames = ColumnNames.fromHeaders(headers);
        List<ColumnSpec> columns = new ArrayList<>();
        int fieldCount = headers.size();
        while (fieldCount > 1 && isEmptyUnnamedField(fieldCount - 1)) {
            fieldCount--;
        }
        notices.addTrailingColumnsNotice(headers.size() - fieldCount);
        for (int fieldIndex = 0; fieldIndex < fieldCount; fieldIndex++) {
            ColumnSpec column = inferColumn(fieldIndex, columnNames.get(fieldIndex));
            columns.add(scan.getKeySuggestion().fieldIndexes().contains(fieldIndex) ? column.asKey() : column);
        }
        DataFileSpec spec = DataFileSpec.of(baseTable, file.getFormat(), columns);
        return buildProposal(spec.withKeyConfirmed(spec.hasSelfEvidentKey()));
    }

    Proposal buildFromSaved(DataFileSpec savedSpec) {
        ColumnMatch match = new ColumnMatch(savedSpec.columns(), headers, hasHeader, answers.mapping());
        List<ColumnSpec> columns = new ArrayList<>();
        for (int i = 0; i < savedSpec.columns().size(); i++) {
            ColumnSpec column = savedSpec.columns().get(i);
            int fieldIndex = match.getFieldIndex(i);
            if (fieldIndex == ColumnMatch.ABSENT) {
                columns.add(
                        isConfirmedAbsent(column)
                                ? column.with(draft -> draft.optional = draft.nullable = true)
                                : column);
            } else {
                columns.add(column.load() ? fitSavedColumn(fieldIndex, column) : column);
            }
        }
        List<String> columnNames = ColumnNames.fromHeaders(headers);
        List<String> unmatchedHeaders = new ArrayList<>();
        for (int fieldIndex : match.getUnmatchedFieldIndexes()) {
            if (!isEmptyUnnamedField(fieldIndex)) {
                String name = ColumnNames.makeUnique(
                        columnNames.get(fieldIndex),
                        columns.stream().map(ColumnSpec::name).toList());
                // An added column is nullable, because the table's existing rows have no value for it.
                columns.add(inferColumn(fieldIndex, name).with(draft -> draft.nullable = true));
                unmatchedHeaders.add(headers.get(fieldIndex));
            }
        }
        List<ColumnSpec> missingColumns = match.getMissingColumns().stream()
                .filter(column -> !isConfirmedAbsent(column))
                .toList();
        ambiguities.addMissingColumns(file, savedSpec, match.getMatchedCount(), missingColumns, unmatchedHeaders);
        return buildProposal(savedSpec
                .withColumns(columns)
                .withFormat(savedSpec.format().overriddenBy(file.getFormat().release(FileFormat.Setting.ENTRY))));
    }

    private boolean isConfirmedAbsent(ColumnSpec column) {
        return !column.key() && answers.absent().stream().anyMatch(name -> matchesName(name, column));
    }

    private static boolean matchesName(String name, ColumnSpec column) {
        return name.equalsIgnoreCase(column.name())
                || MessageFormatter.normalizeName(name).equals(MessageFormatter.normalizeName(column.header()));
    }

    /// Returns whether the field has no header and no content, as produced by a trailing separator on each line.
    private boolean isEmptyUnnamedField(int fieldIndex) {
        ColumnProfile profile = scan.getProfile(fieldIndex);
        return headers.get(fieldIndex).isEmpty()
                && profile.maxLength == 0
                && profile.standardMarkers.isEmpty()
                && !profile.uncalculatedFormulas.hasOccurrences();
    }

    private Optional<ColumnType> findRequestedType(ColumnSpec column) {
        return answers.types().entrySet().stream()
                .filter(entry -> matchesName(entry.getKey(), column))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(() -> Optional.of(ColumnType.STRING).filter(_ -> answers.allText()));
    }

    private ColumnSpec inferColumn(int fieldIndex, String name) {
        ColumnProfile profile = scan.getProfile(fieldIndex);
        TypeInference inference = new TypeInference(profile, formatResolver);
        ColumnSpec inferredColumn =
                inference.inferNewColumn(headers.get(fieldIndex)).with(draft -> draft.name = name);
        ColumnSpec column = findRequestedType(inferredColumn)
                .map(type -> retypeColumn(fieldIndex, inferredColumn, type))
                .orElse(inferredColumn);
        ambiguities.addAmbiguousFormats(column, profile, inference.isMarkAmbiguous(), inference.isOrderAmbiguous());
        ambiguities.addRoundedIdentifiers(column, profile);
        notices.addRenameNotice(column);
        ColumnSpec resolvedColumn =
                clearAmbiguousFormats(column, inference.isMarkAmbiguous(), inference.isOrderAmbiguous());
        notices.addValueNotices(resolvedColumn, profile);
        return resolvedColumn;
    }

    /// Sets an ambiguous decimal mark or date order to null, so that a spec saved now asks the question when a file
    /// is loaded.
    private static ColumnSpec clearAmbiguousFormats(ColumnSpec column, boolean markAmbiguous, boolean orderAmbiguous) {
        ValueFormat format = column.format();
        return column.with(
                draft -> draft.format = format.withNumbers(markAmbiguous ? null : format.decimalMark(), format.unit())
                        .withDateOrder(orderAmbiguous ? null : format.dateOrder()));
    }

    ColumnSpec retypeColumn(int fieldIndex, ColumnSpec column, ColumnType type) {
        return new TypeInference(scan.getProfile(fieldIndex, column), formatResolver)
                .applyType(column, type)
                .with(draft -> {
                    draft.nullable = column.pinned().contains(ColumnSpec.Pin.NULLABLE)
                            ? column.nullable()
                            : draft.nullable || column.nullable();
                    draft.pinned.add(ColumnSpec.Pin.TYPE);
                    draft.pinned.remove(ColumnSpec.Pin.WIDTH);
                    draft.reason = "The type was chosen, not inferred.";
                    draft.rules = type == column.type()
                            ? draft.rules
                            : new ColumnRules(List.of(), null, null, draft.rules.pattern());
                    if (answers.allText() && type == ColumnType.STRING) {
                        // All-text imports are converted downstream, so load every cell verbatim and round the width up
                        // generously.
                        draft.width = draft.width <= 100 ? 100 : (draft.width + 999) / 1000 * 1000;
                        draft.nullMarkers = List.of();
                        draft.nullable = true;
                    }
                });
    }

    private ColumnSpec fitSavedColumn(int fieldIndex, ColumnSpec originalColumn) {
        ColumnProfile profile = scan.getProfile(fieldIndex, originalColumn);
        ColumnSpec savedColumn = clearUnusedMark(originalColumn, profile);
        TypeInference inference = new TypeInference(profile, formatResolver);
        ColumnSpec baseColumn = findRequestedType(savedColumn)
                .filter(type -> type != savedColumn.type()
                        || profile.countRoundedIdentifiers().hasOccurrences())
                .map(type -> retypeColumn(fieldIndex, savedColumn, type))
                .orElse(savedColumn);
        boolean isRemapped = answers.mapping().keySet().stream()
                .anyMatch(header -> MessageFormatter.normalizeName(header)
                        .equals(MessageFormatter.normalizeName(headers.get(fieldIndex))));
        ColumnSpec column = ColumnWidener.widen(
                isRemapped ? baseColumn.with(draft -> draft.header = headers.get(fieldIndex)) : baseColumn,
                profile,
                inference,
                answers);
        ValueFormat savedFormat = savedColumn.format();
        boolean markAmbiguous = savedFormat.decimalMark() == null
                && (inference.isMarkAmbiguous()
                        || (column.type() == ColumnType.INTEGER && formatResolver.hasAmbiguousZeroFractions(profile)));
        boolean orderAmbiguous = savedFormat.dateOrder() == null && inference.isOrderAmbiguous();
        ambiguities.addAmbiguousFormats(column, profile, markAmbiguous, orderAmbiguous);
        ambiguities.addRoundedIdentifiers(column, profile);
        if (!answers.keptFormats()) {
            ambiguities.addFormatConflicts(column, profile, answers);
        }
        if (profile.countFailures(column).hasOccurrences()) {
            ColumnType inferredType = inference.inferColumn(column).type();
            typeSuggestions.add(new Proposal.TypeSuggestion(
                    column.name(),
                    inferredType != column.type() && column.type().fitsIn(inferredType)
                            ? inferredType
                            : ColumnType.STRING));
        }
        ColumnSpec resolvedColumn = fitZeroPadding(
                fitProvenForms(clearAmbiguousFormats(column, markAmbiguous, orderAmbiguous), savedFormat, profile),
                profile);
        notices.addValueNotices(resolvedColumn, profile);
        return resolvedColumn;
    }

    /// Sets the decimal mark to null if only typed numbers have been loaded so far and this file has numbers as
    /// text, so that the file determines the mark.
    private static ColumnSpec clearUnusedMark(ColumnSpec column, ColumnProfile profile) {
        return column.type().isNumber()
                        && Set.of().equals(column.format().provenForms())
                        && (profile.pointStatistics.markDependent.hasOccurrences()
                                || profile.commaStatistics.markDependent.hasOccurrences())
                ? column.with(draft -> draft.format = draft.format.withNumbers(null, draft.format.unit()))
                : column;
    }

    /// Returns `column` with the forms of this file added to its proven forms. Adds a question instead if its saved
    /// decimal mark or date order is not proven for one of them.
    private ColumnSpec fitProvenForms(ColumnSpec column, ValueFormat savedFormat, ColumnProfile profile) {
        ValueFormat format = column.format();
        Set<TextForm> provenForms = format.provenForms();
        boolean isUnchanged =
                format.decimalMark() == savedFormat.decimalMark() && format.dateOrder() == savedFormat.dateOrder();
        boolean hasConvention = format.decimalMark() != null || format.dateOrder() != null;
        Set<TextForm> forms = EnumSet.noneOf(TextForm.class);
        forms.addAll(formatResolver.listForms(profile, format));
        if (!hasConvention || (isUnchanged && provenForms == null && (!answers.keptFormats() || forms.isEmpty()))) {
            return column;
        }
        if (isUnchanged && provenForms != null) {
            Optional<TextForm> unprovenForm = formatResolver.findUnprovenForm(profile, format);
            if (unprovenForm.isPresent()) {
                ambiguities.addUnprovenForm(column, profile, unprovenForm.get());
                return column;
            }
            forms.removeIf(format::appliesTo);
            forms.addAll(provenForms);
        }
        return column.with(draft -> draft.format = format.withProvenForms(forms));
    }

    private ColumnSpec fitZeroPadding(ColumnSpec column, ColumnProfile profile) {
        Optional<Boolean> answer = answers.zeroPadding().entrySet().stream()
                .filter(entry -> matchesName(entry.getKey(), column))
                .map(Map.Entry::getValue)
                .findFirst();
        ZeroPadding padding = ZeroPaddingResolver.resolvePadding(column, profile, answer);
        ColumnSpec fittedColumn = column.with(draft -> draft.format = draft.format.withZeroPadding(padding));
        ZeroPaddingResolver.findQuestion(fittedColumn, profile).ifPresent(ambiguities::addQuestion);
        return fittedColumn;
    }

    private Proposal buildProposal(DataFileSpec spec) {
        Stream.of(
                        answers.types().keySet(),
                        answers.zeroPadding().keySet(),
                        answers.absent(),
                        answers.mapping().values())
                .flatMap(Collection::stream)
                .forEach(spec::requireColumn);
        return new Proposal(
                spec,
                Stream.concat(file.listQuestions().stream(), ambiguities.buildQuestions().stream())
                        .toList(),
                notices.listNotices(),
                List.copyOf(typeSuggestions));
    }
}
