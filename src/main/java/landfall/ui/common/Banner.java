package landfall.ui.common;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.LandfallException;
import landfall.spec.Question;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// A message with action buttons. The icon and the text convey the severity, so it does not depend on colour alone.
public final class Banner extends HBox {

    private static final int MAX_COLLAPSED_LINES = 4;

    public enum Severity {
        INFO(Feather.INFO),
        SUCCESS(Feather.CHECK_CIRCLE),
        QUESTION(Feather.HELP_CIRCLE),
        WARNING(Feather.ALERT_TRIANGLE),
        ERROR(Feather.X_CIRCLE);

        private final Feather icon;

        Severity(Feather icon) {
            this.icon = icon;
        }
    }

    /// Places `actions` beside the text, or below it if their labels total more than 44 characters.
    public Banner(Severity severity, String message, Node... actions) {
        getStyleClass().addAll("banner", severity.name().toLowerCase(Locale.ROOT));
        List<String> lines = message.lines().toList();
        Label text = ControlFactory.createLabel(
                lines.stream().limit(MAX_COLLAPSED_LINES).collect(joining("\n")));
        text.setMaxWidth(Double.MAX_VALUE);
        VBox body = ControlFactory.enableGrow(new VBox(8, text));
        body.setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(new FontIcon(severity.icon), body);
        List<Node> buttons = new ArrayList<>(List.of(actions));
        if (lines.size() > MAX_COLLAPSED_LINES) {
            Button showAllButton =
                    ControlFactory.createButton("Show all", () -> text.setText(String.join("\n", lines)));
            buttons.add(ControlFactory.bindVisibility(
                    showAllButton, text.textProperty().isNotEqualTo(String.join("\n", lines))));
        }
        buttons.forEach(button -> button.getStyleClass().add(Styles.SMALL));
        if (buttons.stream()
                        .mapToInt(button -> button instanceof Labeled labeled
                                ? labeled.getText().length()
                                : 0)
                        .sum()
                > 44) {
            body.getChildren().add(new FlowPane(8, 8, buttons.toArray(Node[]::new)));
        } else {
            getChildren().addAll(buttons);
        }
        setMinHeight(USE_PREF_SIZE);
    }

    /// Shows the message of a [LandfallException]. Any other `failure` gets a generic message and a Details button
    /// that reveals the stack trace.
    public static Banner of(Throwable failure, Node... actions) {
        if (failure instanceof LandfallException landfallException) {
            return new Banner(
                    landfallException.kind() == LandfallException.Kind.CANCELLED ? Severity.INFO : Severity.ERROR,
                    landfallException.getText(),
                    actions);
        }
        StringWriter stackTrace = new StringWriter();
        failure.printStackTrace(new PrintWriter(stackTrace));
        TextArea details = ControlFactory.createReadOnlyTextArea("Details", stackTrace.toString());
        details.setPrefRowCount(8);
        ToggleButton detailsToggle = new ToggleButton("Details");
        Banner banner = new Banner(
                Severity.ERROR,
                "An unexpected error occurred. Please report it with the stack trace under Details.",
                Stream.concat(Stream.of(detailsToggle), Stream.of(actions)).toArray(Node[]::new));
        ((VBox) banner.getChildren().get(1))
                .getChildren()
                .add(ControlFactory.bindVisibility(details, detailsToggle.selectedProperty()));
        return banner;
    }

    /// Shows `question` with one button per choice. `onAnswer` receives the selected choice.
    public static Banner of(Question question, Consumer<Question.Choice> onAnswer) {
        return new Banner(
                Severity.QUESTION,
                question.text(),
                question.choices().stream()
                        .map(choice -> ControlFactory.createButton(choice.label(), () -> onAnswer.accept(choice)))
                        .toArray(Node[]::new));
    }
}
