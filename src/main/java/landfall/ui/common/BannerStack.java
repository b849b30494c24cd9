package landfall.ui.common;

import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/// A vertical list of banners. It occupies no space when empty and scrolls when it exceeds `maxHeight`.
public final class BannerStack extends ScrollPane {
    private final VBox banners = new VBox(8);

    public BannerStack(double maxHeight) {
        setContent(banners);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setFocusTraversable(false);
        setMinHeight(USE_PREF_SIZE);
        prefHeightProperty().bind(Bindings.min(banners.heightProperty().add(2), maxHeight));
        ControlFactory.bindVisibility(this, Bindings.isNotEmpty(banners.getChildren()));
    }

    /// Creates a stack that shows the failure of `service`, and is empty while there is none.
    public static BannerStack of(BackgroundService<?> service) {
        BannerStack bannerStack = new BannerStack(200);
        service.failureProperty()
                .addListener((_, _, failure) ->
                        bannerStack.setBanners(failure == null ? List.of() : List.of(Banner.of(failure))));
        return bannerStack;
    }

    public void setBanners(List<? extends Node> newBanners) {
        PageStack.takeFocusFrom(this);
        banners.getChildren().setAll(newBanners);
    }
}
