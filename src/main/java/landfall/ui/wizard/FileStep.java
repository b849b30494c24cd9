package landfall.ui.wizard;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import landfall.base.DataFolder;
import landfall.base.Notice;
import landfall.storage.DataFile;
import landfall.ui.common.AppContext;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.FrameTaskQueue;
import landfall.ui.common.PageStack;
import landfall.ui.flow.Step;
import org.jspecify.annotations.Nullable;

/// The wizard's first step: selects a file and shows its preview and format.
final class FileStep implements Step {
    private final FileState fileState;
    private final Runnable skipToReview;
    private final BannerStack messages = new BannerStack(190);
    private final PageStack pageStack = ControlFactory.enableGrow(new PageStack());
    private final HBox previewPage = new HBox(8);
    private final VBox view;
    private final StringBinding blockingReason;

    FileStep(
            AppContext context,
            FileState fileState,
            Consumer<DataFile> onOpen,
            Runnable onClose,
            Runnable skipToReview) {
        this.fileState = fileState;
        this.skipToReview = skipToReview;
        FilePicker picker = new FilePicker(context, onOpen, onClose);
        view = ControlFactory.createPage(picker.toolbar, messages, pageStack);
        picker.installDropHandlers(view);
        pageStack.showPage(picker.dropZone);
        pageStack.preloadPage(previewPage);
        FrameTaskQueue.add(() -> addPreviewPane(context.getDataDirectory()));
        FrameTaskQueue.add(() -> previewPage.getChildren().add(new FormatPanel(fileState)));
        FrameTaskQueue.add(previewPage::applyCss);
        blockingReason = Bindings.createStringBinding(
                fileState::getBlockingReason,
                fileState.file,
                fileState.preview,
                fileState.previewService.runningProperty(),
                fileState.matchService.runningProperty(),
                fileState.previewService.failureProperty(),
                fileState.scanService.failureProperty());
        fileState.file.addListener((_, _, file) -> {
            picker.showFile(file);
            pageStack.showPage(file == null ? picker.dropZone : previewPage);
        });
        ChangeListener<@Nullable Object> messageListener = (_, _, _) -> showMessages();
        Stream.of(
                        fileState.preview,
                        fileState.savedSpec,
                        fileState.previewService.failureProperty(),
                        fileState.scanService.failureProperty(),
                        fileState.matchService.failureProperty())
                .forEach(property -> property.addListener(messageListener));
        fileState.matchingSpecs.addListener((InvalidationListener) _ -> showMessages());
    }

    private void addPreviewPane(DataFolder dataDirectory) {
        PreviewPane previewPane = new PreviewPane(fileState.previewService.runningProperty());
        previewPage.getChildren().add(previewPane);
        fileState.file.addListener((_, _, _) -> previewPane.showPreview(null));
        fileState.preview.addListener((_, _, filePreview) -> previewPane.showPreview(filePreview));
        fileState
                .previewService
                .failureProperty()
                .addListener(
                        (_, _, failure) -> previewPane.showPreview(failure == null ? fileState.preview.get() : null));
        ClassWarmup.start(
                dataDirectory,
                samplePreview -> FrameTaskQueue.add(() -> {
                    if (fileState.file.get() == null) {
                        previewPane.warmUpCells(samplePreview);
                    }
                }));
    }

    private void showMessages() {
        List<Node> banners = new ArrayList<>();
        Stream.of(fileState.previewService, fileState.scanService, fileState.matchService)
                .flatMap(service -> Stream.ofNullable(service.failureProperty().get()))
                .limit(1)
                .forEach(failure ->
                        banners.add(Banner.of(failure, ControlFactory.createButton("Try again", fileState::readFile))));
        FilePreview preview = fileState.preview.get();
        if (preview != null && fileState.previewService.failureProperty().get() == null) {
            preview.file()
                    .listQuestions()
                    .forEach(question ->
                            banners.add(Banner.of(question, choice -> fileState.updateAnswers(choice.answer()))));
            createSpecBanner().ifPresent(banners::add);
            if (!preview.notices().isEmpty()) {
                banners.add(new Banner(Banner.Severity.INFO, String.join(" ", Notice.listTexts(preview.notices()))));
            }
        }
        messages.setBanners(banners);
    }

    private Optional<Node> createSpecBanner() {
        Button reviewButton = ControlFactory.assignId(
                ControlFactory.applyAccentStyle(ControlFactory.createButton("Go to Review", skipToReview)),
                "go-to-review");
        reviewButton.disableProperty().bind(blockingReason.isNotEmpty());
        return SpecBanner.of(
                fileState,
                ControlFactory.assignId(
                        ControlFactory.createButton("Don't use it", () -> fileState.selectSpec(null)), "no-spec"),
                reviewButton);
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public ObservableValue<String> getBlockingReason() {
        return blockingReason;
    }
}
