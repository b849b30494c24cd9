package landfall.ui.wizard;

import java.util.Optional;
import javafx.scene.Node;
import landfall.catalog.SavedSpec;
import landfall.ui.common.Banner;
import landfall.ui.common.ControlFactory;

/// Creates the banner that names the saved spec in use, or suggests the specs that match the file.
final class SpecBanner {
    private SpecBanner() {}

    /// Returns the banner, or empty if no saved spec is in use and none matches.
    ///
    /// @param actions controls that are added to the banner only if a spec is in use
    static Optional<Node> of(FileState fileState, Node... actions) {
        SavedSpec savedSpec = fileState.savedSpec.get();
        if (savedSpec != null) {
            return Optional.of(ControlFactory.assignId(
                    new Banner(
                            Banner.Severity.SUCCESS,
                            "Using the saved spec " + savedSpec.spec().key() + " (version " + savedSpec.version()
                                    + (savedSpec.isApproved() ? ", approved" : "") + "), which fills "
                                    + savedSpec.spec().sourceTable() + ".",
                            actions),
                    "using-spec"));
        }
        if (fileState.matchingSpecs.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Banner(
                Banner.Severity.INFO,
                "This file looks like one that has a saved spec."
                        + (fileState.columnsEdited ? " Using it replaces your edits to the columns." : ""),
                fileState.matchingSpecs.stream()
                        .limit(3)
                        .map(candidate -> ControlFactory.createButton(
                                "Use " + candidate.spec().key(), () -> fileState.selectSpec(candidate)))
                        .toArray(Node[]::new)));
    }
}
