package landfall.ui.connections;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import landfall.db.registry.ServerKind;
import landfall.db.server.AuthenticationMethod;
import landfall.ui.common.AppContext;
import landfall.ui.common.ControlFactory;

/// The input fields of a connection. Only those that apply to the server kind and the authentication method are shown.
final class ConnectionForm extends VBox {
    private final AppContext context;
    private final ConnectionDraft draft;
    private final ComboBox<AuthenticationMethod> authenticationComboBox = ControlFactory.assignId(
            ControlFactory.createComboBox(List.of(), AuthenticationMethod::getLabel), "sign-in");
    private final ComboBox<String> schemaComboBox = ControlFactory.assignId(new ComboBox<>(), "schema");
    private final GridPane grid = new GridPane(16, 12);
    private final ComboBox<ServerKind> kindComboBox = ControlFactory.assignId(
            ControlFactory.createComboBox(List.of(ServerKind.values()), ServerKind::toString), "kind");
    private final Map<String, TextField> fieldsById = new HashMap<>();

    ConnectionForm(AppContext context, ConnectionDraft draft) {
        super(12);
        this.context = context;
        this.draft = draft;
        ColumnConstraints halfWidth = new ColumnConstraints();
        halfWidth.setPercentWidth(50);
        grid.getColumnConstraints().addAll(halfWidth, halfWidth);
        kindComboBox.valueProperty().bindBidirectional(draft.kind);
        schemaComboBox.setEditable(true);
        schemaComboBox.setPromptText("Default; Test lists the others");
        schemaComboBox.getEditor().textProperty().bindBidirectional(draft.schema);
        authenticationComboBox.valueProperty().addListener((_, _, method) -> {
            if (method != null) {
                draft.authenticationMethod.set(method);
            }
        });
        draft.kind.addListener((_, _, _) -> updateForServerKind());
        draft.authenticationMethod.addListener((_, _, method) -> {
            authenticationComboBox.setValue(method);
            rebuildGrid();
        });
        TextArea optionsTextArea =
                ControlFactory.assignId(ControlFactory.addStyleClasses(new TextArea(), "code"), "options");
        optionsTextArea.setPrefRowCount(3);
        optionsTextArea.textProperty().bindBidirectional(draft.driverOptions);
        TitledPane advancedPane = ControlFactory.createCollapsedPane(
                "More settings",
                new VBox(
                        12,
                        createLabelledField(
                                "variable",
                                "Take the secret from this environment variable",
                                draft.secretVariable,
                                "Use the system keychain"),
                        ControlFactory.createLabeledField("Driver options, one name=value a line", optionsTextArea)));
        getChildren().addAll(grid, advancedPane);
        updateForServerKind();
    }

    void setSchemaOptions(List<String> schemaNames) {
        String enteredSchema = draft.schema.get();
        schemaComboBox.getItems().setAll(schemaNames);
        schemaComboBox.setValue(enteredSchema);
        draft.schema.set(enteredSchema);
    }

    private void updateForServerKind() {
        List<AuthenticationMethod> methods = draft.kind.get().getAuthenticationMethods();
        authenticationComboBox.getItems().setAll(methods);
        authenticationComboBox.setValue(methods.getFirst());
        rebuildGrid();
    }

    private void rebuildGrid() {
        ServerKind serverKind = draft.kind.get();
        AuthenticationMethod method = draft.authenticationMethod.get();
        boolean isSnowflake = serverKind == ServerKind.SNOWFLAKE;
        List<Node> visibleFields = new ArrayList<>(List.of(
                createLabelledField("connection-name", "Name", draft.name, "What you will call it"),
                ControlFactory.createLabeledField("Kind", kindComboBox),
                createLabelledField(
                        "host",
                        isSnowflake ? "Account" : "Server",
                        draft.host,
                        isSnowflake
                                ? "organization-account"
                                : serverKind == ServerKind.SQL_SERVER
                                        ? "host, host:port or host\\instance"
                                        : "host or host:port"),
                createLabelledField("database", "Database", draft.database, "")));
        if (isSnowflake) {
            visibleFields.add(createLabelledField("warehouse", "Warehouse", draft.warehouse, "The user's default"));
            visibleFields.add(createLabelledField("role", "Role", draft.role, "The user's default"));
        }
        visibleFields.add(ControlFactory.createLabeledField("Schema", schemaComboBox));
        visibleFields.add(ControlFactory.createLabeledField("Sign-in", authenticationComboBox));
        if (method != AuthenticationMethod.WINDOWS) {
            visibleFields.add(createLabelledField(
                    "user",
                    method == AuthenticationMethod.ENTRA_APP ? "Application ID" : "User",
                    draft.user,
                    method == AuthenticationMethod.NTLM ? "DOMAIN\\user" : ""));
        }
        if (method == AuthenticationMethod.KEY_PAIR) {
            visibleFields.add(ControlFactory.createLabeledField(
                    "Private key file",
                    ControlFactory.createRow(
                            ControlFactory.enableGrow(getOrCreateTextField("key-file", draft.keyFile, "")),
                            ControlFactory.createButton(
                                    "Browse…",
                                    () -> context.chooseFile("Choose the private key", List.of("*.p8", "*.pem"))
                                            .ifPresent(path -> draft.keyFile.set(path.toString()))))));
        }
        if (!method.getSecretLabel().isEmpty()) {
            visibleFields.add(createLabelledField(
                    "secret",
                    method.getSecretLabel(),
                    draft.secret,
                    method == AuthenticationMethod.KEY_PAIR
                            ? "If the key has one"
                            : "Empty: use the saved one, or ask"));
        }
        Node focusOwner = getScene() == null ? null : getScene().getFocusOwner();
        grid.getChildren().clear();
        for (int i = 0; i < visibleFields.size(); i++) {
            grid.add(visibleFields.get(i), i % 2, i / 2);
        }
        if (serverKind == ServerKind.SQL_SERVER) {
            CheckBox trustCheckBox = new CheckBox("Trust the server's certificate without verifying it");
            trustCheckBox.selectedProperty().bindBidirectional(draft.trustServerCertificate);
            grid.add(trustCheckBox, 0, grid.getRowCount(), 2, 1);
        }
        if (focusOwner != null) {
            focusOwner.requestFocus();
        }
    }

    private Node createLabelledField(String id, String label, StringProperty property, String prompt) {
        return ControlFactory.createLabeledField(label, getOrCreateTextField(id, property, prompt));
    }

    private TextField getOrCreateTextField(String id, StringProperty property, String prompt) {
        TextField field = fieldsById.computeIfAbsent(id, _ -> {
            TextField newField =
                    ControlFactory.assignId(id.equals("secret") ? new PasswordField() : new TextField(), id);
            newField.textProperty().bindBidirectional(property);
            return newField;
        });
        field.setPromptText(prompt);
        return field;
    }
}
