package landfall.ui.query;

import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import landfall.base.Remedy;
import landfall.db.DatabaseAddress;
import landfall.task.ExecuteMergeSql;
import landfall.task.ImportResult;
import landfall.task.QueryRequest;
import landfall.ui.common.AppContext;
import landfall.ui.review.MergeScreen;
import landfall.ui.review.ReviewActions;

/// The Query screen: steps for the query and its destination, followed by the same Review and Done steps as a file
/// import.
public final class QueryScreen extends MergeScreen<QueryRequest> {
    private static final String QUERY_STEP = "Query";

    private final QueryState state;

    public QueryScreen(AppContext context) {
        super(context, new ExecuteMergeSql(context.getDataDirectory()));
        state = new QueryState(context);
        stepFlow.subtitle.set("Merge the rows of a query, from any connection, into a table that exists.");
        stepFlow.addStep(QUERY_STEP, () -> new QueryStep(state));
        stepFlow.addStep(DESTINATION_STEP, () -> new TargetStep(state));
        addReviewAndDoneSteps(new ReviewActions() {
            @Override
            public List<Node> createButtons(Remedy remedy) {
                return remedy.includes(Remedy.Action.ALLOW_INVALID_ROWS)
                        ? createFailureActions()
                        : List.of(stepFlow.createStepLink("Change the key or mode", DESTINATION_STEP));
            }

            @Override
            public List<Node> createFailureActions() {
                return List.of(stepFlow.createStepLink("Change the query", QUERY_STEP));
            }
        });
    }

    @Override
    protected Supplier<QueryRequest> createRequestSupplier() {
        return state.createRequestSupplier();
    }

    @Override
    protected String buildCommandLine(ImportResult result, DatabaseAddress database) {
        return state.buildCommandLine(result, database);
    }

    @Override
    protected void restartFlow() {
        stepFlow.goTo(QUERY_STEP);
    }
}
