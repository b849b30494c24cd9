package landfall.testing;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Generates seeded random strings from value templates, in which `#` is a digit. One in ten has a character inserted
/// or replaced.
public final class MutatedValueGenerator {
    private static final List<String> TEMPLATES = List.of(
            "#",
            "##",
            "#####",
            "########",
            "#########",
            "############",
            "##############",
            "##################",
            "###################",
            "-#",
            "-###",
            "+###",
            "#.#",
            "#.##",
            "###.##",
            "-##.###",
            "#.######",
            "#,###",
            "#.###",
            "##,##",
            "#,###.##",
            "$#.##",
            "($##.##)",
            "##%",
            "#E#",
            "#.#e-#",
            "################.##",
            ".#",
            "#.",
            "20##-0#-##",
            "####-##-##",
            "2024-02-2#",
            "1900-02-2#",
            "2199-12-3#",
            "202#-1#-1# ##:##:##",
            "2024-01-1#T0#:0#:0#",
            "2024-01-1# 00:00:00",
            "2024-01-1# 0#:00:00Z",
            "2024010#",
            "2024010#1#3#",
            "#/#/##",
            "##/##/20##",
            "#May2#",
            "true",
            "FALSE",
            "yes",
            "No",
            "NA",
            "NULL",
            "\\N",
            "-",
            "A##.#",
            "Zoë",
            "",
            " ");
    private static final String MUTATION_CHARACTERS = "0019 .,-:TE\u00A0/x";

    private MutatedValueGenerator() {}

    /// Returns a supplier that draws on one to four of `TEMPLATES`, to simulate the values of one column.
    public static Supplier<String> createColumnSupplier(Random random) {
        List<String> templates = Stream.generate(() -> TEMPLATES.get(random.nextInt(TEMPLATES.size())))
                .limit(1 + random.nextInt(4))
                .toList();
        return () -> {
            StringBuilder text = new StringBuilder();
            templates
                    .get(random.nextInt(templates.size()))
                    .chars()
                    .forEach(c -> text.append(
                            (char) (c != '#' ? c : random.nextInt(3) == 0 ? '0' : '0' + random.nextInt(10))));
            if (random.nextInt(10) == 0) {
                int offset = random.nextInt(text.length() + 1);
                text.replace(
                        offset,
                        offset + random.nextInt(2),
                        String.valueOf(MUTATION_CHARACTERS.charAt(random.nextInt(MUTATION_CHARACTERS.length()))));
            }
            return text.toString();
        };
    }
}
