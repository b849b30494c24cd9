package landfall.ui.s3;

import java.util.List;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.storage.S3Address;
import landfall.storage.S3Listing;
import landfall.storage.S3Settings;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;

/// Form for the S3 profile, region and endpoint, with a Test button. It has no fields for access keys, which stay in
/// the AWS configuration files.
public final class S3SettingsForm extends VBox {
    private final ComboBox<String> profileBox = ControlFactory.assignId(new ComboBox<>(), "s3-profile");
    private final TextField regionField =
            ControlFactory.assignId(ControlFactory.createSearchField("Default"), "s3-region");
    private final TextField endpointField =
            ControlFactory.assignId(ControlFactory.createSearchField("Default"), "s3-endpoint");
    private final BackgroundService<List<String>> profileService = new BackgroundService<>();
    private final BackgroundService<Runnable> actionService = new BackgroundService<>();
    private final BannerStack banners = BannerStack.of(actionService);
    private final HBox buttonRow;

    /// Creates a form for the user's saved settings, which apply to every s3:// address, with Test and Save
    /// buttons.
    public S3SettingsForm() {
        this(S3Settings.NONE, () -> "");
        addSaveButton();
        showMergedSettings(S3Settings.NONE, () -> {});
    }

    /// @param addressSupplier supplies the address for Test; if it is not an s3:// address, Test lists the buckets
    public S3SettingsForm(S3Settings initialSettings, Supplier<String> addressSupplier) {
        super(8);
        profileBox.setEditable(true);
        profileBox.setPromptText("Default");
        profileBox.setPrefWidth(150);
        profileBox.setOnShowing(_ -> profileService.start(_ -> S3Listing.listProfiles(), profileNames -> {
            if (!profileNames.equals(profileBox.getItems())) {
                profileBox.getItems().setAll(profileNames);
            }
        }));
        regionField.setPrefWidth(110);
        buttonRow = ControlFactory.createRow(ControlFactory.assignId(
                ControlFactory.createButton("Test", () -> testConnection(addressSupplier.get())), "s3-test"));
        buttonRow.setAlignment(Pos.BOTTOM_LEFT);
        buttonRow.setMinWidth(USE_PREF_SIZE);
        buttonRow.disableProperty().bind(actionService.runningProperty());
        getChildren()
                .addAll(
                        ControlFactory.createRow(
                                ControlFactory.createLabeledField("AWS profile", profileBox),
                                ControlFactory.createLabeledField("Region", regionField),
                                ControlFactory.enableGrow(
                                        ControlFactory.createLabeledField("Endpoint, if not Amazon's", endpointField)),
                                buttonRow),
                        banners,
                        BannerStack.of(profileService));
        showSettings(initialSettings);
    }

    /// Adds the Save button and moves both buttons to a separate row.
    void addSaveButton() {
        getChildren().add(1, buttonRow);
        buttonRow
                .getChildren()
                .add(ControlFactory.assignId(
                        ControlFactory.createButton("Save as default", this::saveSettings), "s3-save"));
    }

    public void showSettings(S3Settings settings) {
        profileBox.setValue(settings.profile());
        profileBox.getEditor().setText(settings.profile());
        regionField.setText(settings.region());
        endpointField.setText(settings.endpoint());
    }

    void showMergedSettings(S3Settings settings, Runnable onShown) {
        actionService.start(
                _ -> {
                    S3Settings mergedSettings = settings.withDefaults(S3Settings.loadSaved());
                    return () -> {
                        showSettings(mergedSettings);
                        onShown.run();
                    };
                },
                Runnable::run);
    }

    /// Returns a supplier of settings built from the current field values. Call its `get` in a [BackgroundService],
    /// because it throws if they are invalid.
    public Supplier<S3Settings> getSettingsSupplier() {
        List<String> fieldValues =
                List.of(profileBox.getEditor().getText(), regionField.getText(), endpointField.getText());
        return () -> new S3Settings(fieldValues.getFirst(), fieldValues.get(1), fieldValues.get(2));
    }

    private void testConnection(String address) {
        Supplier<S3Settings> settingsSupplier = getSettingsSupplier();
        banners.setBanners(List.of(new Banner(Banner.Severity.INFO, "Trying…")));
        runAndReport(() -> S3Listing.testConnection(
                settingsSupplier.get().withDefaults(S3Settings.loadSaved()),
                S3Address.hasS3Scheme(address) ? S3Address.parse(address) : S3Address.ROOT));
    }

    private void saveSettings() {
        Supplier<S3Settings> settingsSupplier = getSettingsSupplier();
        runAndReport(() -> {
            settingsSupplier.get().save();
            return "Saved. These settings now hold for every s3:// address, on the command line too.";
        });
    }

    private void runAndReport(Supplier<String> action) {
        actionService.start(
                _ -> {
                    String message = action.get();
                    return () -> banners.setBanners(List.of(new Banner(Banner.Severity.SUCCESS, message)));
                },
                Runnable::run);
    }
}
