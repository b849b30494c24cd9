package landfall.scan;

import java.time.Year;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import landfall.spec.ValueFormat;

/// Infers the kind of a column's values from the words in its header.
final class HeaderHeuristics {
    private static final Pattern WORD = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|[#%]");
    private static final Set<String> BILLING_CODES =
            splitWords("npi cpt hcpcs icd diagnosis diag dx drg msdrg ndc mrn ssn ein tin");
    private static final Set<String> OTHER_CODES = splitWords(
            "zip zipcode postal postalcode postcode plz fips phone telephone tel fax modifier modifiers iban isbn upc ean");

    private static final Set<String> OUTLINE_NUMBERS = splitWords(
            "section subsection version ver release revision build firmware chapter clause subclause paragraph para article outline wbs");
    private static final Set<String> OUTLINE_ITEMS = splitWords(
            "item step task question rule requirement control criterion standard policy exhibit figure table schedule"
                    + " appendix part topic lesson module unit phase stage heading category line edition rev sec");
    private static final Set<String> QUANTITIES = splitWords(
            "amount amt count cnt qty quantity total sum price charge charges cost balance fee payment"
                    + " units weight rate average avg mean median percent pct % score age days minutes hours length calls sales revenue visits discharges");
    private static final Set<String> DATES = splitWords(
            "date dt dob dos day datum fecha time timestamp datetime birth birthdate yyyymmdd created updated modified on born");
    private static final Set<String> BIRTH_DATES =
            splitWords("dob birth birthdate birthday born dateofbirth geburtsdatum naissance");
    private static final Set<String> FLAGS = splitWords("is has flag");
    private static final Set<String> IDENTIFIERS =
            splitWords("id key guid uuid pk no nr num nbr number code ref reference sku urn identifier");
    private static final Set<String> RECORD_TYPES =
            splitWords("invoice claim order ticket account encounter receipt transaction case serial email");
    private static final Set<String> KEY_PARTS = splitWords("item type state region country payer plan site");
    private static final Set<String> ORDINALS =
            splitWords("line seq sequence year quarter month week period version revision");
    private static final Set<String> ROW_NUMBER_HEADERS = Set.of(
            "",
            "#",
            "row",
            "rowid",
            "rowno",
            "rownum",
            "rownumber",
            "row#",
            "index",
            "idx",
            "no",
            "nr",
            "unnamed",
            "line",
            "linenumber");
    private static final int TWO_DIGIT_YEAR_LOOKBACK = 79;

    private final List<String> words;

    HeaderHeuristics(String header) {
        words = WORD.matcher(header)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static Set<String> splitWords(String spaceSeparatedWords) {
        return Set.of(spaceSeparatedWords.split(" ", -1));
    }

    private boolean containsAny(Set<String> vocabulary) {
        return words.stream().anyMatch(vocabulary::contains);
    }

    /// Returns whether the header names a code. True for "ZIP" and "DRG"; false for "DRG weight" and "diagnosis
    /// date".
    boolean isCode() {
        return ((containsAny(BILLING_CODES) || containsAny(OTHER_CODES))
                        && !isQuantity()
                        && !isDate()
                        && !containsAny(FLAGS))
                || (getLastWord().endsWith("code") && !containsAny(FLAGS) && !words.contains("of"));
    }

    boolean isZipCode() {
        return isCode() && (words.contains("zip") || words.contains("zipcode"));
    }

    /// Returns whether the header names a hierarchical number, in which 1.1 and 1.10 differ. True for "Section" and
    /// "Version No"; false for "Section length" and "Cross section".
    boolean isOutlineNumber() {
        return OUTLINE_NUMBERS.contains(getLastNoun())
                && !isQuantity()
                && !words.contains("cross")
                && !words.contains("per");
    }

    /// Returns whether the header names an identifier or an item that is sometimes numbered hierarchically.
    boolean mayBeOutlineNumber() {
        return (isNamedIdentifier() || OUTLINE_ITEMS.contains(getLastNoun()))
                && !isQuantity()
                && !words.contains("per");
    }

    /// Returns the last word that is not a suffix such as "No", "ID" or "#", or an empty string if there is none.
    private String getLastNoun() {
        return words.reversed().stream()
                .filter(word -> !IDENTIFIERS.contains(word) && !word.equals("#"))
                .findFirst()
                .orElse("");
    }

    boolean isQuantity() {
        return (containsAny(QUANTITIES) && !IDENTIFIERS.contains(getLastWord()))
                || (words.contains("of") && containsAny(IDENTIFIERS) && !isDate());
    }

    boolean isDate() {
        return containsAny(DATES)
                || words.stream().anyMatch(word -> word.endsWith("date") && !word.matches("candidate|mandate|update"));
    }

    /// Returns whether the values 0 and 1 in this column are numbers rather than booleans.
    boolean isNumeric() {
        return (isQuantity() || isNamedIdentifier() || containsAny(ORDINALS)) && !containsAny(FLAGS);
    }

    /// Returns the first year of the 100-year window for two-digit years, which ends 20 years after the current
    /// year. Returns `ValueFormat.NEVER_FUTURE` for a birth date.
    int getFirstYear() {
        return containsAny(BIRTH_DATES)
                ? ValueFormat.NEVER_FUTURE
                : Year.now(ZoneId.systemDefault()).getValue() - TWO_DIGIT_YEAR_LOOKBACK;
    }

    boolean isNamedIdentifier() {
        if (words.isEmpty() || isQuantity() || containsAny(OTHER_CODES)) {
            return false;
        }
        boolean hasIdSuffix = getLastWord().length() > 4
                && getLastWord().endsWith("id")
                && !getLastWord().matches(".*(aid|valid|oid|luid|quid|rid|pid|acid)");
        return IDENTIFIERS.contains(getLastWord()) || words.getFirst().equals("id") || hasIdSuffix;
    }

    /// Returns whether the header names a billing code or a record type, such as "Invoice" or "Claim #".
    boolean isRecordName() {
        return (containsAny(BILLING_CODES) && isCode())
                || (!words.isEmpty()
                        && RECORD_TYPES.contains(words.getFirst())
                        && (words.size() == 1 || getLastWord().equals("#")));
    }

    boolean isKeyPart() {
        return (containsAny(KEY_PARTS) || containsAny(ORDINALS) || isCode()) && !isQuantity();
    }

    boolean isRowNumberName() {
        return ROW_NUMBER_HEADERS.contains(String.join("", words));
    }

    private String getLastWord() {
        return words.isEmpty() ? "" : words.getLast();
    }
}
