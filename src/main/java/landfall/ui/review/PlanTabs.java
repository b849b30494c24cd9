package landfall.ui.review;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.base.Notice;
import landfall.merge.Plan;
import landfall.storage.DataFile;
import landfall.task.Review;
import landfall.ui.common.ControlFactory;
import landfall.ui.run.InvalidRowsPane;
import landfall.ui.table.TableViewFactory;
import org.jspecify.annotations.Nullable;

/// Tabs with the details of a merge plan. The Invalid rows tab is selected initially if there are invalid rows.
final class PlanTabs extends TabPane {
    private static final int MAX_SECTION_LINES = 40;
    private static final int CONTEXT_LENGTH = 10;

    private final InvalidRowsPane invalidRowsPane;
    private final VBox sections = new VBox(16);
    private final TableView<String> statisticsTable =
            ControlFactory.assignId(TableViewFactory.createFittedTable("Changes by column", ""), "figures");
    private final Tab summaryTab;
    private final ObservableMap<String, String> changedRowsByColumn =
            FXCollections.observableMap(new LinkedHashMap<>());
    private final ObservableMap<String, String> netChangeByColumn = FXCollections.observableMap(new LinkedHashMap<>());

    PlanTabs(InvalidRowsPane invalidRowsPane) {
        this.invalidRowsPane = invalidRowsPane;
        TableViewFactory.addTextColumn(statisticsTable, "Column", 150, columnName -> columnName);
        addStatisticColumn("Rows changed", 116, changedRowsByColumn);
        addStatisticColumn("Net change", 150, netChangeByColumn);
        statisticsTable.setMinWidth(420);
        statisticsTable.setPrefWidth(420);
        statisticsTable.setMaxWidth(560);
        ScrollPane summaryPane = ControlFactory.enableGrow(
                ControlFactory.createScrollPane(ControlFactory.addStyleClasses(sections, "summary")));
        summaryPane.setPrefWidth(400);
        summaryTab = ControlFactory.createTab("Summary", new HBox(16, summaryPane, statisticsTable));
        getTabs().add(summaryTab);
        setId("plan-tabs");
        ControlFactory.enableGrow(this);
    }

    private void addStatisticColumn(String title, double width, ObservableMap<String, String> valuesByColumn) {
        TableColumnBase<?, ?> tableColumn = TableViewFactory.addNumberColumn(
                statisticsTable, title, width, columnName -> valuesByColumn.getOrDefault(columnName, ""));
        TableViewFactory.lockWidth(tableColumn);
        tableColumn.visibleProperty().bind(Bindings.isNotEmpty(valuesByColumn));
    }

    void showReview(Review review, @Nullable DataFile file) {
        getTabs().retainAll(List.of(summaryTab));
        showSummary(review);
        review.plan().ifPresent(plan -> {
            if (!plan.changedCells().isEmpty()) {
                getTabs().add(ControlFactory.createTab("Changed cells", createChangedCellsView(plan)));
            }
            if (!plan.deletedKeys().isEmpty()) {
                getTabs().add(ControlFactory.createTab("Deleted rows", createDeletedKeysView(review, plan)));
            }
        });
        if (review.counts().invalid() > 0) {
            invalidRowsPane.showRows(review.invalidRows(), file);
            getTabs().add(ControlFactory.createTab("Invalid rows", new VBox(invalidRowsPane)));
            getSelectionModel().selectLast();
        }
    }

    private void showSummary(Review review) {
        sections.getChildren().clear();
        addSection(
                "Table",
                review.columnChanges().isEmpty() && review.plan().isPresent()
                        ? List.of("The columns of " + review.spec().sourceTable() + " stay as they are")
                        : review.columnChanges());
        addSection("Notices", Notice.listTexts(review.typedNotices()));
        changedRowsByColumn.clear();
        netChangeByColumn.clear();
        review.plan().ifPresent(plan -> {
            plan.changedColumns()
                    .forEach((columnName, rowCount) ->
                            changedRowsByColumn.put(columnName, MessageFormatter.formatNumber(rowCount)));
            plan.money().forEach((columnName, amount) -> netChangeByColumn.put(columnName, Plan.signed(amount)));
        });
        statisticsTable
                .getItems()
                .setAll(Stream.concat(netChangeByColumn.keySet().stream(), changedRowsByColumn.keySet().stream())
                        .distinct()
                        .toList());
        statisticsTable.refresh();
        ControlFactory.setDisplayed(statisticsTable, !statisticsTable.getItems().isEmpty());
    }

    private void addSection(String title, List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        List<String> sentences = lines.stream()
                .map(line -> line + (line.endsWith(".") ? "" : "."))
                .toList();
        Label textLabel = ControlFactory.createLabel(
                sentences.stream().limit(MAX_SECTION_LINES).collect(joining("\n")));
        textLabel.setLineSpacing(4);
        VBox section = new VBox(4, ControlFactory.addStyleClasses(new Label(title), "field-label"), textLabel);
        if (lines.size() > MAX_SECTION_LINES) {
            section.getChildren()
                    .add(ControlFactory.createButton("Show all " + MessageFormatter.formatNumber(lines.size()), () -> {
                        textLabel.setText(String.join("\n", sentences));
                        section.getChildren().remove(2);
                    }));
        }
        sections.getChildren().add(section);
    }

    private static Node createChangedCellsView(Plan plan) {
        TableView<Plan.CellChange> table =
                ControlFactory.assignId(TableViewFactory.createFittedTable("Changed cells", ""), "changed-cells");
        TableViewFactory.lockWidth(TableViewFactory.addNumberColumn(
                table, "Line", 84, cell -> MessageFormatter.formatNumber(cell.line())));
        TableViewFactory.addTextColumn(table, "Key", 120, Plan.CellChange::key);
        TableViewFactory.addTextColumn(table, "Column", 200, Plan.CellChange::column);
        TableViewFactory.addTextColumn(table, "Old", 240, cell -> formatChangedValue(cell.before(), cell.after()))
                .getStyleClass()
                .add("old-value");
        TableViewFactory.addTextColumn(table, "New", 240, cell -> formatChangedValue(cell.after(), cell.before()))
                .getStyleClass()
                .add("new-value");
        table.getItems().setAll(plan.changedCells());
        return wrapWithRowCount(
                table,
                plan.changedCells().stream()
                        .mapToLong(Plan.CellChange::line)
                        .distinct()
                        .count(),
                plan.updated());
    }

    /// Formats `value` so that its difference from `otherValue` is visible: empty text and text with leading or
    /// trailing whitespace are quoted, and a long common prefix is truncated to `CONTEXT_LENGTH` code points.
    /// Returns null if `value` is null.
    static @Nullable String formatChangedValue(@Nullable String value, @Nullable String otherValue) {
        if (value == null) {
            return null;
        }
        int commonPrefixLength = otherValue == null
                ? 0
                : Arrays.mismatch(
                        value.codePoints().toArray(), otherValue.codePoints().toArray());
        String displayText = commonPrefixLength > 2 * CONTEXT_LENGTH
                ? "…" + value.substring(value.offsetByCodePoints(0, commonPrefixLength - CONTEXT_LENGTH))
                : value;
        return value.isEmpty() || !value.equals(value.strip()) ? '"' + displayText + '"' : displayText;
    }

    private static Node createDeletedKeysView(Review review, Plan plan) {
        TableView<String> table = TableViewFactory.createFittedTable("Deleted rows", "");
        TableViewFactory.addTextColumn(table, String.join(", ", review.spec().keyNames()), 300, key -> key);
        table.getItems().setAll(plan.deletedKeys());
        return wrapWithRowCount(table, plan.deletedKeys().size(), plan.deleted());
    }

    private static Node wrapWithRowCount(TableView<?> table, long displayedCount, long totalCount) {
        return displayedCount < totalCount
                ? new VBox(
                        8,
                        table,
                        ControlFactory.createMutedLabel("The first " + MessageFormatter.formatNumber(displayedCount)
                                + " of " + MessageFormatter.formatCount(totalCount, "row") + "."))
                : new VBox(table);
    }
}
