package landfall.ui.s3;

import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.catalog.Run;
import landfall.storage.S3Address;
import landfall.storage.S3Listing;
import landfall.storage.S3Settings;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.Dialogs;
import landfall.ui.table.TableViewFactory;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/// Browses S3 buckets and prefixes to select an object or a prefix.
public final class S3Browser extends VBox {
    private static final int MAX_ENTRIES = 5_000;

    /// The selected address.
    ///
    /// @param settings the S3 settings of the last successful listing
    public record Selection(String address, S3Settings settings) {}

    private final TextField addressField =
            ControlFactory.assignId(ControlFactory.createSearchField("s3://bucket/folder/"), "s3-address");
    private final TableView<S3Listing.Entry> table =
            ControlFactory.assignId(TableViewFactory.createFittedTable("Objects", ""), "s3-objects");
    private final Label statusLabel = ControlFactory.createMutedLabel("");
    private final BackgroundService<Runnable> listService = new BackgroundService<>();
    private final S3SettingsForm settingsForm = new S3SettingsForm(S3Settings.NONE, addressField::getText);
    private S3Address currentAddress = S3Address.ROOT;
    private S3Settings listingSettings = S3Settings.NONE;

    private S3Browser(String initialAddress, S3Settings settings) {
        super(8);
        setPrefSize(600, 520);

        addressField.setText(
                S3Address.hasS3Scheme(initialAddress)
                        ? initialAddress.substring(0, initialAddress.lastIndexOf('/') + 1)
                        : "s3://");
        addressField.setOnAction(event -> {
            event.consume();
            navigateTo(addressField.getText());
        });
        TableViewFactory.addColumn(table, "Name", 300, NameCell::new);
        TableViewFactory.lockWidth(TableViewFactory.addNumberColumn(
                table,
                "Bytes",
                120,
                entry -> entry.modified() == null ? "" : MessageFormatter.formatNumber(entry.size())));
        TableViewFactory.lockWidth(TableViewFactory.addTextColumn(
                table, "Modified", 144, entry -> entry.modified() == null ? "" : Run.localTime(entry.modified())));
        TableViewFactory.setOnRowActivated(table, this::openEntry);
        settingsForm.addSaveButton();
        listService.failureProperty().addListener((_, _, _) -> statusLabel.setText(""));
        getChildren()
                .addAll(
                        ControlFactory.createRow(
                                ControlFactory.assignId(
                                        ControlFactory.createIconButton(
                                                "Up",
                                                Feather.ARROW_UP,
                                                () -> navigateTo(currentAddress
                                                        .getParent()
                                                        .toString())),
                                        "s3-up"),
                                ControlFactory.enableGrow(addressField),
                                ControlFactory.assignId(
                                        ControlFactory.createButton("List", () -> navigateTo(addressField.getText())),
                                        "s3-list")),
                        BannerStack.of(listService),
                        table,
                        statusLabel,
                        settingsForm);
        settingsForm.showMergedSettings(settings, () -> navigateTo(addressField.getText()));
    }

    public static Optional<Selection> chooseFile(Dialogs dialogs, String initialAddress) {
        S3Browser browser = new S3Browser(initialAddress, S3Settings.NONE);
        return browser.showDialog(dialogs, "Choose a file on S3", "Open")
                .map(_ -> browser.createSelection(browser.getSelectedEntry()));
    }

    public static Optional<Selection> chooseDirectory(Dialogs dialogs, String initialAddress, S3Settings settings) {
        S3Browser browser = new S3Browser(initialAddress, settings);
        return browser.showDialog(dialogs, "Choose a folder on S3", "Use this folder")
                .map(_ -> browser.createSelection(browser.getSelectedEntry()
                        .filter(entry -> entry.address().isDirectory())));
    }

    private Optional<S3Browser> showDialog(Dialogs dialogs, String title, String actionLabel) {
        boolean confirmed = dialogs.showForm(title, this, actionLabel);
        listService.discard();
        return confirmed ? Optional.of(this) : Optional.empty();
    }

    private Selection createSelection(Optional<S3Listing.Entry> entry) {
        return new Selection(
                entry.map(selectedEntry -> selectedEntry.address().toString()).orElse(addressField.getText()),
                listingSettings);
    }

    private Optional<S3Listing.Entry> getSelectedEntry() {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem());
    }

    private void openEntry(S3Listing.Entry entry) {
        if (entry.address().isDirectory()) {
            navigateTo(entry.address().toString());
        } else {
            getScene().getRoot().lookupAll(".button").stream()
                    .filter(node -> node instanceof Button button && button.isDefaultButton())
                    .findFirst()
                    .ifPresent(defaultButton -> ((Button) defaultButton).fire());
        }
    }

    private void navigateTo(String addressText) {
        Supplier<S3Settings> settingsSupplier = settingsForm.getSettingsSupplier();
        table.getItems().clear();
        listService.start(
                _ -> {
                    S3Settings formSettings = settingsSupplier.get();
                    S3Listing listing = S3Listing.of(
                            formSettings.withDefaults(S3Settings.loadSaved()),
                            S3Address.parse(addressText),
                            MAX_ENTRIES);
                    return () -> showListing(listing, formSettings);
                },
                Runnable::run);
        statusLabel.setText("Listing…");
    }

    private void showListing(S3Listing listing, S3Settings formSettings) {
        currentAddress = listing.address();
        listingSettings = formSettings;
        addressField.setText(currentAddress.toString());
        table.getItems().setAll(listing.entries());
        statusLabel.setText(
                listing.truncated()
                        ? "These are the first " + MessageFormatter.formatNumber(MAX_ENTRIES)
                                + ". Add the start of a name to the address."
                        : MessageFormatter.formatCount(
                                listing.entries().size(),
                                currentAddress.bucket().isEmpty() ? "bucket" : "item"));
    }

    private static final class NameCell extends TableCell<S3Listing.Entry, S3Listing.Entry> {
        @Override
        protected void updateItem(S3Listing.@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            S3Address entryAddress = entry == null || empty ? null : entry.address();
            setText(entryAddress == null ? null : MessageFormatter.toSingleLine(entryAddress.getName(), 300));
            setGraphic(
                    entryAddress == null
                            ? null
                            : new FontIcon(entryAddress.isDirectory() ? Feather.FOLDER : Feather.FILE_TEXT));
        }
    }
}
