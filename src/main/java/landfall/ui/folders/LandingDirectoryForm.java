package landfall.ui.folders;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import landfall.base.Json;
import landfall.base.LandfallException;
import landfall.base.MessageFormatter;
import landfall.db.DatabaseAddress;
import landfall.spec.DateOrder;
import landfall.spec.MergeMode;
import landfall.storage.S3Address;
import landfall.storage.S3Settings;
import landfall.task.SpecLibrary;
import landfall.task.landing.LandingDirectory;
import landfall.task.landing.LandingDirectoryStore;
import landfall.ui.common.AppContext;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.s3.S3Browser;
import landfall.ui.s3.S3SettingsForm;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/// Edits the settings of one landing directory. Each control corresponds to a field of the directory's JSON and uses
/// the field's name as its node id.
final class LandingDirectoryForm {
    final VBox view;

    private final AppContext context;
    private final String oldName;
    private final Json initialJson;
    /// Each supplier reads its control on the JavaFX thread and returns a consumer that writes the value into the
    /// JSON. The consumer runs on the background thread and throws if the value is invalid.
    private final List<Supplier<Consumer<Json>>> fieldReaders = new ArrayList<>();

    private final TextField nameField;
    private final TextField locationField;
    private final S3SettingsForm s3Form;
    private final BackgroundService<String> saveService = new BackgroundService<>();
    private final BackgroundService<List<String>> listSpecsService = new BackgroundService<>();

    /// @param landingDirectory null to create a new landing directory
    /// @param onClose receives the name under which the directory was saved, or `oldName` if the user cancels
    LandingDirectoryForm(
            AppContext context, String oldName, @Nullable LandingDirectory landingDirectory, Consumer<String> onClose) {
        this.context = context;
        this.oldName = oldName;
        initialJson = landingDirectory == null ? new Json() : landingDirectory.toJson();
        nameField = ControlFactory.assignId(ControlFactory.createSearchField("Such as Acme claims"), "folder-name");
        nameField.setText(oldName);
        locationField = createTextField("location", "A path, or s3://bucket/folder/");
        s3Form = new S3SettingsForm(S3Settings.of(initialJson), locationField::getText);
        Node advancedPane = ControlFactory.assignId(
                ControlFactory.createCollapsedPane("More settings", createAdvancedSection()), "folder-more");
        VBox fields = new VBox(
                12,
                ControlFactory.createRow(
                        applyWidth(ControlFactory.createLabeledField("Name", nameField), 240),
                        ControlFactory.enableGrow(ControlFactory.createLabeledField(
                                "Where the files arrive",
                                ControlFactory.createRow(
                                        ControlFactory.enableGrow(locationField),
                                        ControlFactory.createButton(
                                                "Browse…", Feather.FOLDER, this::browseLocalDirectories),
                                        ControlFactory.assignId(
                                                ControlFactory.createButton("S3…", Feather.CLOUD, this::browseS3),
                                                "folder-s3"))))),
                ControlFactory.bindVisibility(
                        s3Form, locationField.textProperty().map(S3Address::hasS3Scheme)),
                createTwoColumnRow(
                        ControlFactory.addStyleClasses(createFileSelectionSection(), "card"),
                        ControlFactory.addStyleClasses(createDestinationSection(landingDirectory != null), "card")),
                advancedPane);
        Button saveButton = ControlFactory.assignId(
                ControlFactory.applyAccentStyle(ControlFactory.createButton("Save", () -> saveDirectory(onClose))),
                "folder-save");
        saveButton.disableProperty().bind(saveService.runningProperty());
        view = ControlFactory.createPage(
                ControlFactory.createRow(
                        ControlFactory.createTitle(
                                landingDirectory == null ? "New landing folder" : "Settings of " + oldName),
                        ControlFactory.createSpacer(),
                        ControlFactory.assignId(
                                ControlFactory.createButton("Cancel", () -> onClose.accept(oldName)), "folder-cancel"),
                        saveButton),
                BannerStack.of(saveService),
                ControlFactory.enableGrow(ControlFactory.createScrollPane(fields)));
    }

    void focusNameField() {
        nameField.requestFocus();
    }

    private VBox createFileSelectionSection() {
        return new VBox(
                12,
                ControlFactory.createHeading("Which files, and what then"),
                createTwoColumnRow(
                        ControlFactory.createLabeledField(
                                "Names that fit", createListField("patterns", "claims_*.csv; or every file", ";")),
                        ControlFactory.createLabeledField(
                                "Or that end in", createListField("suffixes", ".csv, .txt", ","))),
                createTwoColumnRow(
                        ControlFactory.createLabeledField(
                                "Unchanged for, in seconds", createNumberField("waitSeconds", "5", "The wait")),
                        ControlFactory.createLabeledField(
                                "Or wait for a flag file", createTextField("flagSuffix", "Its suffix, such as .done"))),
                ControlFactory.createLabeledField(
                        "Control totals",
                        createComboBox(
                                "controlTotals",
                                List.of(LandingDirectory.ControlTotalsMode.values()),
                                option -> switch (option) {
                                    case OPTIONAL -> "Check a .ctl file or totals row, if there is one";
                                    case REQUIRED -> "Every file must have a .ctl file or totals row";
                                    case OFF -> "Do not look for control files";
                                })),
                createTwoColumnRow(
                        ControlFactory.createLabeledField(
                                "After the commit",
                                createComboBox(
                                        "after",
                                        List.of(LandingDirectory.PostImportAction.values()),
                                        option -> switch (option) {
                                            case ARCHIVE -> "Archive the file";
                                            case KEEP -> "Keep the file";
                                            case DELETE -> "Delete the file";
                                        })),
                        ControlFactory.createLabeledField(
                                "Archive folder", createTextField("archive", "archive, inside the folder"))));
    }

    private VBox createDestinationSection(boolean isSaved) {
        List<String> modes = Stream.concat(
                        Stream.of(""), Stream.of(MergeMode.values()).map(MergeMode::toString))
                .toList();
        return new VBox(
                12,
                ControlFactory.createHeading("Where the rows go"),
                ControlFactory.createLabeledField("Database", createDatabaseField(isSaved)),
                createTwoColumnRow(
                        ControlFactory.createLabeledField(
                                "Table's base name", createTextField("table", "Claims gives SourceClaims")),
                        ControlFactory.createLabeledField("Or a saved spec", createSpecField())),
                ControlFactory.createLabeledField(
                        "How they are merged", createComboBox("mode", modes, LandingDirectoryForm::describeMode)),
                createTwoColumnRow(
                        ControlFactory.createLabeledField(
                                "Key columns", createListField("key", "As the spec says", ",")),
                        ControlFactory.createLabeledField(
                                "Invalid rows to allow",
                                createNumberField("maxInvalidRows", "As the spec says", "The invalid rows to allow"))));
    }

    private static String describeMode(String option) {
        return Stream.of(MergeMode.values())
                .filter(mode -> mode.toString().equals(option))
                .map(mode -> (mode.deletes() ? "Full dump: " : "Delta: ") + mode.label())
                .findFirst()
                .orElse("As the spec says; a new table adds and updates");
    }

    private Node createAdvancedSection() {
        return createTwoColumnRow(
                new VBox(
                        12,
                        createTwoColumnRow(
                                ControlFactory.createLabeledField(
                                        "A file that lists the files", createTextField("listFile", "Its name")),
                                ControlFactory.createLabeledField(
                                        "A control file that is no .ctl", createTextField("controlFile", "Its name"))),
                        createTwoColumnRow(
                                ControlFactory.createLabeledField(
                                        "Days to add to each file's time",
                                        createNumberField("dayOffset", "0", "The days to add")),
                                ControlFactory.createLabeledField("Dates in names", createNameDateOrderField())),
                        createCheckBox("requireFiles", "Fail when no file is ready"),
                        createCheckBox("allText", "Load every column as text")),
                new VBox(
                        12,
                        ControlFactory.createLabeledField(
                                "Merge into an existing table", createTextField("into", "Its name")),
                        ControlFactory.createLabeledField(
                                "With a composite key, delete only under these columns",
                                createListField("parentKey", "The parent's key", ",")),
                        createCheckBox("wholeTable", "Or delete anywhere in the table")));
    }

    private Node createNameDateOrderField() {
        List<Object> orders = Stream.<Object>concat(Stream.of(""), Stream.of(DateOrder.values()))
                .toList();
        return createComboBox(
                "nameDateOrder", orders, item -> item instanceof DateOrder order ? order.label() : "automatic");
    }

    /// Creates the database field. A saved directory keeps its own database, regardless of the current selection,
    /// until the user presses Change.
    private Node createDatabaseField(boolean isSaved) {
        Node picker = context.getDatabaseSelection().createPicker();
        String savedDatabase = initialJson.getString("database", "");
        Button changeButton = ControlFactory.createButton("Change", () -> ControlFactory.setDisplayed(picker, true));
        ControlFactory.setDisplayed(picker, !isSaved);
        fieldReaders.add(() -> {
            Supplier<DatabaseAddress> addressSupplier =
                    context.getDatabaseSelection().getAddressSupplier();
            boolean useSelectedDatabase = picker.isVisible();
            return json -> json.put(
                    "database", useSelectedDatabase ? addressSupplier.get().toOptionValue() : savedDatabase);
        });
        return ControlFactory.createRow(
                picker,
                ControlFactory.bindVisibility(
                        ControlFactory.createRow(
                                ControlFactory.createLabel(
                                        savedDatabase.isEmpty() ? "Embedded database" : savedDatabase),
                                changeButton),
                        picker.visibleProperty().not()));
    }

    private Node createSpecField() {
        ComboBox<String> box = ControlFactory.assignId(new ComboBox<>(), "spec");
        box.setEditable(true);
        box.setValue(initialJson.getString("spec", ""));
        box.getEditor().setText(box.getValue());
        Supplier<DatabaseAddress> addressSupplier =
                context.getDatabaseSelection().getAddressSupplier();
        listSpecsService.start(
                _ -> new SpecLibrary(addressSupplier.get())
                        .listEntries().stream()
                                .map(entry -> entry.activeVersion().spec().key())
                                .toList(),
                box.getItems()::addAll);
        registerFieldReader("spec", box.getEditor(), text -> text);
        return box;
    }

    private TextField createTextField(String fieldName, String prompt) {
        return createInputField(fieldName, prompt, initialJson.getString(fieldName, ""), text -> text);
    }

    private TextField createListField(String fieldName, String prompt, String separator) {
        List<String> items = initialJson.getList(fieldName, String.class);
        // Preserve a saved empty list, which differs from an absent field: for `key` it means no key.
        List<String> valueIfEmpty = initialJson.hasField(fieldName) && items.isEmpty() ? items : null;
        return createInputField(
                fieldName,
                prompt,
                String.join(separator + " ", items),
                text -> text.isEmpty()
                        ? valueIfEmpty
                        : Stream.of(text.split(separator))
                                .map(String::strip)
                                .filter(item -> !item.isEmpty())
                                .toList());
    }

    private TextField createNumberField(String fieldName, String prompt, String fieldLabel) {
        return createInputField(
                fieldName,
                prompt,
                initialJson.hasField(fieldName) ? String.valueOf(initialJson.getLong(fieldName, 0)) : "",
                text -> {
                    if (!text.matches("([+-]?\\d{1,9})?")) {
                        throw LandfallException.usage(fieldLabel + " must be a whole number of at most 9 digits, got "
                                + MessageFormatter.quote(text) + ".");
                    }
                    return text.isEmpty() ? null : Long.valueOf(text);
                });
    }

    private TextField createInputField(
            String fieldName, String prompt, String initialText, Function<String, @Nullable Object> parser) {
        TextField textField = ControlFactory.assignId(ControlFactory.createSearchField(prompt), fieldName);
        textField.setText(initialText);
        registerFieldReader(fieldName, textField, parser);
        return textField;
    }

    private void registerFieldReader(String fieldName, TextField textField, Function<String, @Nullable Object> parser) {
        fieldReaders.add(() -> {
            String text = textField.getText().strip();
            return json -> json.put(fieldName, parser.apply(text));
        });
    }

    private Node createCheckBox(String fieldName, String label) {
        CheckBox box = ControlFactory.assignId(new CheckBox(label), fieldName);
        box.setSelected(initialJson.getBoolean(fieldName, false));
        fieldReaders.add(() -> {
            boolean selected = box.isSelected();
            return json -> json.put(fieldName, selected);
        });
        return box;
    }

    /// Creates a combo box for `fieldName`. The first of `items` is the default.
    private <T> Node createComboBox(String fieldName, List<T> items, Function<T, String> labelFormatter) {
        ComboBox<T> box = ControlFactory.assignId(ControlFactory.createComboBox(items, labelFormatter), fieldName);
        box.setValue(items.stream()
                .filter(item -> item.toString().equals(initialJson.getString(fieldName, "")))
                .findFirst()
                .orElse(items.getFirst()));
        fieldReaders.add(() -> {
            String selectedValue = box.getValue().toString();
            return json -> json.put(fieldName, selectedValue.isEmpty() ? null : selectedValue);
        });
        return box;
    }

    private static HBox createTwoColumnRow(Region left, Region right) {
        return new HBox(
                12,
                ControlFactory.enableGrow(applyWidth(left, 100)),
                ControlFactory.enableGrow(applyWidth(right, 100)));
    }

    private static Region applyWidth(Region region, double width) {
        region.setMinWidth(width);
        region.setPrefWidth(width);
        return region;
    }

    private void browseLocalDirectories() {
        context.getDialogs()
                .chooseDirectory("Choose the landing folder")
                .ifPresent(path -> locationField.setText(path.toString()));
    }

    private void browseS3() {
        S3Settings settings;
        try {
            settings = s3Form.getSettingsSupplier().get();
        } catch (LandfallException _) {
            settings = S3Settings.NONE;
        }
        S3Browser.chooseDirectory(context.getDialogs(), locationField.getText(), settings)
                .ifPresent(choice -> {
                    locationField.setText(choice.address());
                    s3Form.showSettings(choice.settings());
                });
    }

    private void saveDirectory(Consumer<String> onClose) {
        String newName = nameField.getText().strip();
        List<Consumer<Json>> fieldWriters =
                fieldReaders.stream().map(Supplier::get).toList();
        Supplier<S3Settings> settingsSupplier = s3Form.getSettingsSupplier();
        saveService.start(
                _ -> {
                    Json json = settingsSupplier.get().addTo(new Json());
                    fieldWriters.forEach(writer -> writer.accept(json));
                    LandingDirectoryStore store = new LandingDirectoryStore(context.getDataDirectory());
                    boolean renamed = !newName.equalsIgnoreCase(oldName);
                    if (renamed && store.findByName(newName).isPresent()) {
                        throw LandfallException.usage("Another landing directory is already saved as " + newName + ".");
                    }
                    store.save(newName, LandingDirectory.of(json));
                    if (renamed && store.findByName(oldName).isPresent()) {
                        store.remove(oldName);
                    }
                    return newName;
                },
                onClose);
    }
}
