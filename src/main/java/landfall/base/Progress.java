package landfall.base;

/// The progress of a task.
///
/// @param fraction the completed fraction of `stage`, or a negative number if it is unknown
public record Progress(Stage stage, long rows, double fraction) {
    public enum Stage {
        WAITING("Waiting for another run"),
        SCANNING("Scanning"),
        CHECKING_KEYS("Checking keys"),
        CHECKING("Checking"),
        LOADING("Loading"),
        PLANNING("Comparing with the table"),
        MERGING("Merging"),
        UNDOING("Undoing");

        private final String label;

        Stage(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }
}
