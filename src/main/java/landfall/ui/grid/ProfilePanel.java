package landfall.ui.grid;

import atlantafx.base.theme.Styles;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.scan.ColumnSummary;
import landfall.spec.ColumnSpec;
import landfall.ui.common.ControlFactory;

/// Shows the reason for a column's type and the statistics of its values.
final class ProfilePanel extends VBox {
    private static final double MAX_BAR_HEIGHT = 48;

    ProfilePanel() {
        super(8);
        setId("profile");
    }

    void showProfile(int columnIndex, ColumnSpec column, ColumnProfileProvider profileProvider) {
        List<String> validationErrors = profileProvider.getValidationErrors(columnIndex, column);
        getChildren()
                .setAll(ControlFactory.addStyleClasses(
                        ControlFactory.createLabel(column.name() + " · " + column.type()), "heading"));
        // A saved spec's reason describes an earlier file, so it is hidden if this file's values contradict it.
        if (validationErrors.isEmpty()) {
            getChildren().add(ControlFactory.createMutedLabel(column.reason()));
        }
        validationErrors.forEach(error -> getChildren()
                .add(ControlFactory.addStyleClasses(ControlFactory.createLabel(error + "."), Styles.WARNING)));
        profileProvider
                .getSummary(columnIndex, column)
                .ifPresentOrElse(
                        summary -> showSummary(column, summary),
                        () -> getChildren()
                                .add(ControlFactory.createMutedLabel("This file does not have the column.")));
    }

    private void showSummary(ColumnSpec column, ColumnSummary summary) {
        double emptyPercentage = 100.0 * summary.nullCount() / Math.max(1, summary.rowCount());
        VBox statisticsBox = new VBox(
                2,
                createStatisticRow(
                        "Empty",
                        summary.nullCount() == 0
                                ? "none"
                                : MessageFormatter.formatNumber(summary.nullCount())
                                        + String.format(Locale.ROOT, " (%.1f%%)", emptyPercentage)),
                createStatisticRow(
                        "Distinct",
                        (summary.distinctCountExact() ? "" : "about ")
                                + MessageFormatter.formatNumber(summary.distinctCount())));
        if (column.type().isText()) {
            statisticsBox
                    .getChildren()
                    .add(createStatisticRow("Longest", MessageFormatter.formatNumber(summary.maxLength())));
        }
        if (!summary.minValue().isEmpty()) {
            statisticsBox
                    .getChildren()
                    .addAll(
                            createStatisticRow("Least", summary.minValue()),
                            createStatisticRow("Greatest", summary.maxValue()));
        }
        getChildren().add(statisticsBox);
        if (!summary.histogram().isEmpty()
                && summary.distinctCount() > summary.frequentValues().size()) {
            getChildren().add(createHistogram(summary));
        } else if (!summary.frequentValues().isEmpty()) {
            boolean hasRepeatedValues = summary.frequentValues().getFirst().count() > 1;
            VBox frequentValuesBox = new VBox(
                    2,
                    ControlFactory.addStyleClasses(
                            new Label(hasRepeatedValues ? "Commonest values" : "Some values"), "field-label"));
            summary.frequentValues()
                    .forEach(value -> frequentValuesBox
                            .getChildren()
                            .add(createFrequencyRow(
                                    new Label(
                                            value.value().isBlank()
                                                    ? MessageFormatter.quote(value.value())
                                                    : MessageFormatter.toSingleLine(value.value(), 60)),
                                    hasRepeatedValues ? MessageFormatter.formatNumber(value.count()) : "")));
            getChildren().add(frequentValuesBox);
        }
    }

    private static Node createStatisticRow(String name, String value) {
        Label label = ControlFactory.addStyleClasses(new Label(name), Styles.TEXT_MUTED);
        label.setMinWidth(USE_PREF_SIZE);
        return ControlFactory.createRow(label, ControlFactory.createSpacer(), new Label(value));
    }

    private static Node createFrequencyRow(Label valueLabel, String countText) {
        Label countLabel = ControlFactory.addStyleClasses(new Label(countText), Styles.TEXT_MUTED);
        countLabel.setMinWidth(USE_PREF_SIZE);
        return ControlFactory.createRow(valueLabel, ControlFactory.createSpacer(), countLabel);
    }

    private static Node createHistogram(ColumnSummary summary) {
        int maxBinCount = Math.max(1, Collections.max(summary.histogram()));
        HBox bars = ControlFactory.addStyleClasses(new HBox(2), "histogram");
        for (int binCount : summary.histogram()) {
            Region bar = ControlFactory.enableGrow(ControlFactory.addStyleClasses(new Region(), "histogram-bar"));
            bar.setPrefHeight(binCount == 0 ? 0 : Math.max(2, MAX_BAR_HEIGHT * binCount / maxBinCount));
            bar.setMaxHeight(USE_PREF_SIZE);
            bars.getChildren().add(bar);
        }
        bars.setAccessibleText("Histogram from " + summary.minValue() + " to " + summary.maxValue());
        return bars;
    }
}
