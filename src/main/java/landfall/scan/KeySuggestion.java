package landfall.scan;

import java.util.List;

/// The result of the key search.
///
/// @param fieldIndexes the fields that are jointly unique and non-null in the whole file; empty if no key was found
/// @param nearMissNotices one notice for each candidate that was rejected because of a few duplicates
public record KeySuggestion(List<Integer> fieldIndexes, List<String> nearMissNotices) {
    static final KeySuggestion NONE = new KeySuggestion(List.of(), List.of());
}
