package landfall.ui.review;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.StringBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.merge.MergeViolation;
import landfall.task.Review;
import landfall.ui.common.AppContext;
import landfall.ui.common.Banner;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.DatabaseSelection;
import landfall.ui.common.PageStack;
import landfall.ui.common.ProgressPane;
import landfall.ui.flow.Step;
import landfall.ui.run.CountTiles;
import landfall.ui.run.InvalidRowsPane;
import org.kordamp.ikonli.feather.Feather;

/// Loads the rows, then shows the merge plan and the violations that block it.
final class ReviewStep implements Step {
    private final DatabaseSelection database;
    private final MergeFlow<?> flow;
    private final ReviewActions reviewActions;
    private final CountTiles tiles = new CountTiles();
    private final BannerStack messages = new BannerStack(170);
    private final PlanTabs tabs;
    private final VBox view;
    private final StringBinding blockingReason;

    ReviewStep(AppContext context, MergeFlow<?> flow, ReviewActions reviewActions) {
        database = context.getDatabaseSelection();
        this.flow = flow;
        this.reviewActions = reviewActions;
        ObservableValue<Number> pendingCorrectionCount = reviewActions.getPendingCorrectionCount();
        Button retryButton = ControlFactory.assignId(
                ControlFactory.applyAccentStyle(
                        ControlFactory.createButton("", Feather.REFRESH_CW, flow::prepareMerge)),
                "retry");
        retryButton
                .textProperty()
                .bind(pendingCorrectionCount.map(
                        count -> "Retry with " + MessageFormatter.formatCount(count.longValue(), "correction")));
        ControlFactory.bindVisibility(retryButton, pendingCorrectionCount.map(count -> count.intValue() > 0));
        tabs = new PlanTabs(new InvalidRowsPane(context.getDialogs(), reviewActions.getCorrections(), retryButton));
        BooleanBinding reviewReady =
                flow.review.isNotNull().and(flow.mergeService.runningProperty().not());
        view = ControlFactory.createPage(
                new ProgressPane(flow.mergeService),
                ControlFactory.bindVisibility(tiles, reviewReady),
                messages,
                ControlFactory.bindVisibility(tabs, reviewReady));
        flow.mergeService.runningProperty().subscribe(() -> PageStack.takeFocusFrom(view));
        blockingReason = Bindings.createStringBinding(
                () -> pendingCorrectionCount.getValue().intValue() > 0
                        ? "Retry, so that your corrections are loaded."
                        : flow.getBlockingReason(),
                flow.review,
                flow.mergeService.runningProperty(),
                flow.waivedViolations,
                pendingCorrectionCount);
        flow.review.addListener((_, _, review) -> {
            if (review != null) {
                tiles.showCounts(review.counts(), review.plan().isPresent());
                tabs.showReview(review, reviewActions.getSourceFile());
            }
            showMessages();
        });
        flow.mergeService.failureProperty().addListener((_, _, _) -> showMessages());
        flow.mergeService.runningProperty().addListener((_, _, _) -> showMessages());
    }

    private void showMessages() {
        List<Node> banners = new ArrayList<>();
        Throwable failure = flow.mergeService.failureProperty().get();
        if (failure != null) {
            Node reloadButton = ControlFactory.assignId(
                    ControlFactory.createButton("Load again", flow::prepareMerge), "load-again");
            banners.add(Banner.of(
                    failure,
                    Stream.concat(reviewActions.createFailureActions().stream(), Stream.of(reloadButton))
                            .toArray(Node[]::new)));
        }
        Review review = flow.review.get();
        if (review != null && !flow.mergeService.isRunning()) {
            if (flow.replanned.get()) {
                banners.add(new Banner(
                        Banner.Severity.WARNING,
                        "The table changed while you were looking, so nothing was merged. This is the new plan."));
            }
            review.getViolations().forEach(violation -> banners.add(createViolationBanner(review, violation)));
            review.offers()
                    .forEach(offer -> banners.add(new Banner(
                            Banner.Severity.INFO,
                            offer.toNotice().text(),
                            reviewActions
                                    .createButtons(offer.toNotice().remedy())
                                    .toArray(Node[]::new))));
        }
        messages.setBanners(banners);
    }

    private Banner createViolationBanner(Review review, MergeViolation violation) {
        MergeViolation.Kind kind = violation.kind();
        List<Node> actions = new ArrayList<>();
        String text = violation.notice().text();
        switch (kind) {
            case INVALID_ROWS -> {
                // Keep only the first line, because the table below lists the rows.
                text = text.lines().findFirst().orElse("")
                        + (reviewActions.getCorrections() == null
                                ? ""
                                : " You can correct them in the table; the file is not altered.");
                actions.add(createWaiverCheckBox(
                        kind, "Go on without " + (review.counts().invalid() == 1 ? "it" : "them")));
            }
            case MASS_DELETE -> actions.add(createWaiverCheckBox(kind, "Yes, delete them"));
            case OLDER_FILE -> actions.add(createWaiverCheckBox(kind, "Yes, merge the older file"));
            case LOST_ZEROS -> actions.add(createWaiverCheckBox(kind, "Yes, remove the zeros"));
            case DUPLICATE_FILE -> actions.add(createWaiverCheckBox(kind, "Yes, append it again"));
            case UNCONFIRMED_KEY ->
                actions.add(ControlFactory.assignId(
                        ControlFactory.createButton("Confirm the key", () -> {
                            reviewActions.onKeyConfirmed();
                            flow.confirmKey();
                        }),
                        "confirm-key"));
            default -> {}
        }
        actions.addAll(reviewActions.createButtons(violation.notice().remedy()));
        Banner.Severity severity = kind == MergeViolation.Kind.UNCONFIRMED_KEY
                ? Banner.Severity.QUESTION
                : kind.isWaivable() ? Banner.Severity.WARNING : Banner.Severity.ERROR;
        return new Banner(severity, text, actions.toArray(Node[]::new));
    }

    private CheckBox createWaiverCheckBox(MergeViolation.Kind kind, String text) {
        CheckBox box =
                ControlFactory.assignId(ControlFactory.createCheckBox(text, kind, flow.waivedViolations), "consent");
        box.setMinWidth(Region.USE_PREF_SIZE);
        return box;
    }

    @Override
    public Node getView() {
        return view;
    }

    @Override
    public void onEnter(boolean forward) {
        if (forward) {
            flow.prepareMerge();
        }
    }

    @Override
    public void onLeave() {
        flow.reset();
    }

    @Override
    public ObservableValue<String> getBlockingReason() {
        return blockingReason;
    }

    @Override
    public String getNextLabel() {
        return "Merge";
    }

    @Override
    public ObservableValue<String> getStatus() {
        return flow.review
                .map(review ->
                        "Nothing in " + review.spec().sourceTable() + " (" + database.getLabel() + ") has changed yet.")
                .orElse("");
    }
}
