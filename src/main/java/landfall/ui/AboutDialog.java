package landfall.ui;

import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import landfall.base.BuildInfo;
import landfall.ui.common.AppContext;
import landfall.ui.common.ControlFactory;

/// Content of the About dialog: the version, the data directory and the licences.
final class AboutDialog {
    private AboutDialog() {}

    static Node createView(AppContext context) {
        TextArea licences = ControlFactory.createReadOnlyTextArea("Licences", BuildInfo.readLicences());
        licences.setPrefSize(820, 220);

        return new VBox(
                8,
                ControlFactory.createHeading("Landfall " + BuildInfo.getVersion()),
                ControlFactory.createLabel("Gets a delimited file into a database, correctly, the first time."),
                ControlFactory.createMutedLabel(
                        "Data folder: " + context.getDataDirectory().root().toAbsolutePath()),
                licences);
    }
}
