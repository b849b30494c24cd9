package landfall.ui.wizard;

import java.util.List;
import java.util.Optional;
import landfall.catalog.SavedSpec;
import landfall.storage.DataFile;
import landfall.task.SpecLibrary;
import landfall.task.landing.LandingDirectoryTarget;

/// A file from a landing directory. The wizard imports it into the directory's `target`, regardless of the file's name.
public record IncomingFileContext(DataFile file, LandingDirectoryTarget target) {
    /// Returns the one of `candidates` that the directory imports with. Blocks on the database.
    Optional<SavedSpec> findSpec(SpecLibrary library, List<SavedSpec> candidates) {
        if (target.spec().isEmpty() && !target.existingTable().isEmpty()) {
            return library.findBySourceTable(target.existingTable()).filter(candidates::contains);
        }
        return candidates.stream()
                .filter(candidate -> target.spec().isEmpty()
                        ? candidate.spec().baseTable().equalsIgnoreCase(target.table())
                        : candidate.spec().key().equalsIgnoreCase(target.spec()))
                .findFirst();
    }
}
