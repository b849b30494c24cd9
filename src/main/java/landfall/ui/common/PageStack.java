package landfall.ui.common;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/// Shows one page at a time. The other pages stay in the scene graph, hidden, because reapplying CSS to a page is slow.
public final class PageStack extends StackPane {
    public PageStack() {
        setMinSize(0, 0);
        setAlignment(Pos.TOP_LEFT);
    }

    /// Returns whether `node` is in a scene and it and all its ancestors are visible.
    public static boolean isShown(Node node) {
        return node.getScene() != null
                && Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
    }

    /// If the focus is within `node`, moves it to the enclosing stack. Call it before removing `node`, so that Tab
    /// traversal resumes at the top of the page.
    public static void takeFocusFrom(Node node) {
        if (node.isFocusWithin()) {
            Stream.iterate(node, Objects::nonNull, Node::getParent)
                    .filter(PageStack.class::isInstance)
                    .findFirst()
                    .ifPresent(Node::requestFocus);
        }
    }

    /// Adds `page` as a hidden child and applies its CSS immediately.
    public void preloadPage(Node page) {
        page.setVisible(false);
        getChildren().add(page);
        page.applyCss();
    }

    public void showPage(Node page) {
        if (page.getParent() == null) {
            getChildren().add(page);
        }
        getChildren().forEach(child -> child.setVisible(child.equals(page)));
    }
}
