package landfall.ui.connections;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ListChangeListener;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import landfall.base.LandfallException;
import landfall.catalog.SavedConnection;
import landfall.db.registry.ConnectionStringParser;
import landfall.db.server.ServerAddress;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ConnectionCache;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.Screen;
import landfall.ui.s3.S3SettingsForm;
import landfall.ui.table.TableViewFactory;
import org.kordamp.ikonli.feather.Feather;

/// The Connections screen: lists the saved connections, with a form to add, edit, test and remove one.
public final class ConnectionsScreen implements Screen {
    private final AppContext context;
    private final ConnectionCache connectionCache;
    private final ConnectionDraft draft = new ConnectionDraft();
    private final BackgroundService<ServerAddress.ServerInfo> testService = new BackgroundService<>();
    private final BackgroundService<Boolean> saveService = new BackgroundService<>();
    private final TableView<SavedConnection> connectionsTable = ControlFactory.assignId(
            TableViewFactory.createFittedTable("Saved connections", "None are saved yet."), "connections");
    private final BannerStack messages = new BannerStack(140);
    /// The saved name of the connection in the form, or an empty string for a new connection.
    private final StringProperty editedName = new SimpleStringProperty("");

    private final ConnectionForm form;
    private final Node view;

    public ConnectionsScreen(AppContext context) {
        this.context = context;
        connectionCache = context.getDatabaseSelection().getConnectionCache();
        form = new ConnectionForm(context, draft);
        TableViewFactory.addTextColumn(connectionsTable, "Name", 130, SavedConnection::name);
        TableViewFactory.addTextColumn(
                connectionsTable,
                "Kind",
                110,
                savedConnection -> savedConnection.settings().kind().toString());
        connectionsTable.setItems(connectionCache.savedConnections);
        connectionsTable.getSelectionModel().selectedItemProperty().addListener((_, _, selectedConnection) -> {
            if (selectedConnection != null && !selectedConnection.name().equals(editedName.get())) {
                editConnection(selectedConnection);
            }
        });
        connectionCache.savedConnections.addListener((ListChangeListener<SavedConnection>) _ ->
                Platform.runLater(() -> connectionCache.savedConnections.stream()
                        .filter(savedConnection -> savedConnection.name().equals(editedName.get()))
                        .findFirst()
                        .ifPresent(connectionsTable.getSelectionModel()::select)));
        Stream.of(testService, saveService, connectionCache.listService)
                .forEach(service -> service.failureProperty().addListener((_, _, failure) -> {
                    if (failure != null) {
                        messages.setBanners(List.of(Banner.of(failure)));
                    }
                }));

        Button testButton = ControlFactory.assignId(
                ControlFactory.createButton("Test", Feather.ZAP, () -> runWithDraft(this::testConnection)), "test");
        Button saveButton = ControlFactory.assignId(
                ControlFactory.applyAccentStyle(
                        ControlFactory.createButton("Save", () -> runWithDraft(this::saveConnection))),
                "save");
        Button removeButton = ControlFactory.assignId(
                ControlFactory.createButton("Remove", Feather.TRASH_2, this::removeConnection), "remove");
        Stream.of(testButton, saveButton, removeButton)
                .forEach(button -> button.disableProperty().bind(saveService.runningProperty()));
        Label heading = ControlFactory.createHeading("");
        heading.textProperty().bind(editedName.map(name -> name.isEmpty() ? "New connection" : name));
        VBox editor = ControlFactory.addStyleClasses(
                new VBox(
                        12,
                        ControlFactory.createRow(
                                heading,
                                ControlFactory.createSpacer(),
                                ControlFactory.assignId(
                                        ControlFactory.addStyleClasses(
                                                ControlFactory.createButton(
                                                        "Paste an address…",
                                                        Feather.CLIPBOARD,
                                                        this::pasteConnectionString),
                                                Styles.FLAT,
                                                Styles.SMALL),
                                        "paste")),
                        ControlFactory.enableGrow(ControlFactory.createScrollPane(form)),
                        messages,
                        ControlFactory.createRow(
                                ControlFactory.bindVisibility(removeButton, editedName.isNotEmpty()),
                                ControlFactory.createSpacer(),
                                testButton,
                                saveButton)),
                "card",
                "form");
        form.setPadding(new Insets(2));
        editor.setMaxWidth(880);
        connectionsTable.setPrefWidth(248);
        connectionsTable.setMinWidth(248);

        VBox databasesPane = new VBox(
                8,
                ControlFactory.enableGrow(new HBox(
                        16,
                        ControlFactory.enableGrow(new VBox(
                                8,
                                connectionsTable,
                                ControlFactory.assignId(
                                        ControlFactory.createButton(
                                                "New connection", Feather.PLUS, this::startNewConnection),
                                        "new-connection"))),
                        ControlFactory.enableGrow(editor))));
        HBox.setHgrow(connectionsTable.getParent(), Priority.NEVER);
        VBox s3Pane = ControlFactory.addStyleClasses(
                new VBox(12, ControlFactory.createHeading("Amazon S3, or a server like it"), new S3SettingsForm()),
                "card",
                "form");
        s3Pane.setMaxWidth(880);
        view = ControlFactory.createPage(
                ControlFactory.createTitle("Connections"),
                ControlFactory.enableGrow(new TabPane(
                        ControlFactory.createTab("Databases", databasesPane),
                        ControlFactory.createTab("S3", new VBox(s3Pane)))));
    }

    private void editConnection(SavedConnection connection) {
        resetForm(connection.name());
        draft.loadConnection(connection);
    }

    private void startNewConnection() {
        connectionsTable.getSelectionModel().clearSelection();
        resetForm("");
        draft.clear();
    }

    private void resetForm(String name) {
        testService.discard();
        editedName.set(name);
        messages.setBanners(List.of());
        form.setSchemaOptions(List.of());
    }

    private void pasteConnectionString() {
        TextField addressField = ControlFactory.assignId(new TextField(), "address");
        addressField.setPrefWidth(520);
        if (context.getDialogs()
                .showForm(
                        "Paste an address",
                        ControlFactory.createLabeledField(
                                "A JDBC URL, Server=…;Database=… or account=…;warehouse=…", addressField),
                        "Fill in")) {
            runAndShowErrors(() -> {
                ConnectionStringParser parser =
                        new ConnectionStringParser(addressField.getText().strip(), Map.of());
                draft.loadSettings(parser.getSettings(), parser.getSecret().orElse(""));
            });
        }
    }

    private void runWithDraft(Consumer<SavedConnection> action) {
        runAndShowErrors(() -> action.accept(draft.toSavedConnection()));
    }

    private void runAndShowErrors(Runnable action) {
        messages.setBanners(List.of());
        try {
            action.run();
        } catch (LandfallException e) {
            messages.setBanners(List.of(Banner.of(e)));
        }
    }

    private void testConnection(SavedConnection connection) {
        String secret = draft.getEnteredSecret();
        showMessage(
                Banner.Severity.INFO, "Connecting to " + connection.settings().host() + "…");
        testService.start(
                monitor -> connectionCache
                        .getStore()
                        .createAddress(connection, secret)
                        .testConnection(monitor),
                serverInfo -> {
                    form.setSchemaOptions(serverInfo.schemas());
                    showMessage(Banner.Severity.SUCCESS, serverInfo.formatSummary());
                });
    }

    private void saveConnection(SavedConnection connection) {
        String secret = draft.getEnteredSecret();
        boolean renamed = !connection.name().equalsIgnoreCase(editedName.get());
        if (renamed
                && connectionCache.savedConnections.stream()
                        .anyMatch(savedConnection -> savedConnection.name().equalsIgnoreCase(connection.name()))) {
            throw LandfallException.usage(
                    "A connection is already saved as " + connection.name() + ". Choose another name.");
        }
        String copyNotice =
                renamed && !editedName.get().isEmpty() ? " " + editedName.get() + " is still there too." : "";
        saveService.start(_ -> connectionCache.getStore().save(connection, secret), secretStored -> {
            editedName.set(connection.name());
            draft.secret.set("");
            connectionCache.invalidate();
            messages.setBanners(List.of(new Banner(
                    secretStored ? Banner.Severity.SUCCESS : Banner.Severity.WARNING,
                    "Saved " + connection.name() + "." + copyNotice
                            + (secretStored
                                    ? ""
                                    : " This computer has no keychain, so the secret is not saved. Landfall will ask for it."),
                    ControlFactory.assignId(
                            ControlFactory.createButton("Import into it", () -> {
                                context.getDatabaseSelection().select(connection.name());
                                context.navigate("Import", null);
                            }),
                            "use-connection"))));
        });
    }

    private void removeConnection() {
        String name = editedName.get();
        if (context.getDialogs()
                .confirm(
                        "Remove " + name + "?",
                        "Its saved secret is removed too. Nothing in the database changes.",
                        "Remove")) {
            saveService.start(
                    _ -> {
                        connectionCache.getStore().remove(name);
                        return true;
                    },
                    _ -> {
                        if (context.getDatabaseSelection().getLabel().equals(name)) {
                            context.getDatabaseSelection().select("");
                        }
                        startNewConnection();
                        connectionCache.invalidate();
                        showMessage(Banner.Severity.INFO, "Removed " + name + ".");
                    });
        }
    }

    private void showMessage(Banner.Severity severity, String message) {
        messages.setBanners(List.of(new Banner(severity, message)));
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onShown() {
        connectionCache.refresh();
    }
}
