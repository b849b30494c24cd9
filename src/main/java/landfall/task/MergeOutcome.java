package landfall.task;

/// The result of applying a review: an [ImportResult], or a new [Review] if the plan has changed since it was reviewed.
public sealed interface MergeOutcome permits ImportResult, Review {}
