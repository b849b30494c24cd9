package landfall.scan;

import java.util.List;
import java.util.Optional;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnSpec;
import landfall.spec.Question;
import landfall.spec.ZeroPadding;

/// Compares the digit codes of a file with the minimum length in a saved column, to detect lost leading zeros.
final class ZeroPaddingResolver {
    private ZeroPaddingResolver() {}

    /// Returns the padding of `column` after this file. It is unchanged if the file raises a question.
    ///
    /// @param answer whether the user chose to restore lost zeros, or empty if there is no answer
    static ZeroPadding resolvePadding(ColumnSpec column, ColumnProfile profile, Optional<Boolean> answer) {
        ZeroPadding savedPadding = column.format().zeroPadding();
        DigitCodeStatistics codes = profile.digitCodes;
        if (!column.type().isText()) {
            return ZeroPadding.NONE;
        }
        if (savedPadding.length() == 0) {
            return codes.inferZeroPadding(column.type(), profile);
        }
        if (answer.orElse(savedPadding.restored())) {
            return new ZeroPadding(savedPadding.length(), true);
        }
        // Codes vary in length if the file retains leading zeros and the header does not name a fixed-length code.
        boolean variesInLength = codes.hasLeadingZero() && !profile.heuristics.isCode();
        return answer.isPresent() || variesInLength
                ? new ZeroPadding(Math.min(savedPadding.length(), codes.getMinLength()), false)
                : savedPadding;
    }

    /// Returns a question if the file has a code that is too short for `column` and is not padded.
    static Optional<Question> findQuestion(ColumnSpec column, ColumnProfile profile) {
        ZeroPadding padding = column.format().zeroPadding();
        if (padding.restored() || profile.digitCodes.getMinLength() >= padding.length()) {
            return Optional.empty();
        }
        String name = column.name();
        OccurrenceCounter shortestCodes = profile.digitCodes.getShortestCodes();
        String code = shortestCodes.getFirstValue();
        String paddedCode = "0".repeat(Math.max(0, padding.length() - code.length())) + code;
        String argument = MessageFormatter.quoteShellArgument(name);
        return Optional.of(new Question(
                "The codes in " + name + " have had at least " + MessageFormatter.formatCount(padding.length(), "digit")
                        + ", but this file has " + code + " " + shortestCodes.describeLocation()
                        + ". A spreadsheet may have removed their leading zeros.",
                List.of(
                        new Question.Choice(
                                "Restore the zeros: " + code + " is " + paddedCode,
                                "--pad-zeros " + argument,
                                answers -> answers.withZeroPadding(name, true)),
                        new Question.Choice(
                                "Load the codes as written: " + code + " is " + code,
                                "--no-pad-zeros " + argument,
                                answers -> answers.withZeroPadding(name, false)))));
    }
}
