package landfall.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javafx.scene.Node;
import landfall.ui.common.Dialogs;

/// A [Dialogs] stub that returns preconfigured responses and accepts every confirmation.
public final class StubDialogs implements Dialogs {
    /// The paths that the next file and directory choosers return, in order. An empty queue simulates Cancel.
    public final Queue<Path> chooserResults = new ConcurrentLinkedQueue<>();

    public final List<String> shownTitles = new CopyOnWriteArrayList<>();
    /// Populates the next form before it is accepted, and is then reset.
    public volatile Consumer<Node> formFiller = _ -> {};

    @Override
    public Optional<Path> chooseFileToOpen(String title, Path initialDirectory, List<String> patterns) {
        return Optional.ofNullable(chooserResults.poll());
    }

    @Override
    public Optional<Path> chooseFileToSave(String title, String initialFileName) {
        return Optional.ofNullable(chooserResults.poll());
    }

    @Override
    public Optional<Path> chooseDirectory(String title) {
        return Optional.ofNullable(chooserResults.poll());
    }

    @Override
    public boolean confirm(String title, String message, String actionLabel) {
        return shownTitles.add(title);
    }

    @Override
    public boolean showForm(String title, Node content, String actionLabel) {
        formFiller.accept(content);
        formFiller = _ -> {};
        return true;
    }

    @Override
    public void showContent(String title, Node content) {
        shownTitles.add(title);
    }
}
