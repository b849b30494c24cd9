package landfall.value;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import landfall.base.MessageFormatter;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DateOrder;
import landfall.spec.DecimalMark;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuePropertyTest {
    @Test
    void roundTripsNumbersInVariedFormats() {
        Random random = new Random(1);
        NumberParser numberParser = new NumberParser();
        for (int i = 0; i < 20_000; i++) {
            BigDecimal value = new BigDecimal(new BigInteger(1 + random.nextInt(100), random), random.nextInt(7));
            DecimalMark decimalMark = random.nextBoolean() ? DecimalMark.POINT : DecimalMark.COMMA;
            String groupingSeparator = List.of("", String.valueOf(decimalMark.thousands()), "\u00A0", "'")
                    .get(random.nextInt(4));
            String digits = MessageFormatter.groupDigits(value.toPlainString())
                    .replace(",", "_")
                    .replace('.', decimalMark.mark())
                    .replace("_", groupingSeparator);
            String template = List.of("#", "$#", "# €", "EUR #", "-#", "(#)", "#-", "($#)", "$(#)", "-$#", "$-#")
                    .get(random.nextInt(11));
            String text = template.replace("#", digits);
            assertThat(numberParser.parse(text, decimalMark)).as(text).isTrue();
            assertThat(numberParser.getValue())
                    .as(text)
                    .isEqualTo(template.matches(".*[-(].*") ? value.negate() : value);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                "$",
                "1.",
                "1..2",
                "1,23",
                "1,2345",
                "12,34,56",
                "007",
                "0,123",
                "1E234",
                "3074F",
                "--5",
                "(5",
                "5)",
                "$5%",
                "$$5",
                "1e",
                "1.5e+",
                "0x1F",
                "１２",
                "NaN"
            })
    void rejectsInvalidNumbers(String text) {
        assertThat(new NumberParser().parse(text, DecimalMark.POINT)).isFalse();
    }

    @Test
    void parsesDatesFormattedByJavaTime() {
        Random random = new Random(2);
        DateParser dateParser = new DateParser(1950);
        List<String> patterns = List.of(
                "uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX",
                "uuuu/MM/dd HH:mm:ss,SSSSSSSSSxx",
                "M/d/uuuu h:mm:ss.SSSSSSSSS a XXX",
                "EEE, d MMM uuuu HH:mm:ss.SSSSSSSSS xx",
                "MMMM d, uuuu hh:mm:ss.SSSSSSSSSa xxx");
        for (int i = 0; i < 20_000; i++) {
            OffsetDateTime time = Instant.ofEpochSecond(
                            random.nextLong(-4_000_000_000L, 6_000_000_000L), random.nextInt(1_000_000_000))
                    .atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-48, 48) * 900));
            String text = DateTimeFormatter.ofPattern(patterns.get(i % patterns.size()), Locale.US)
                    .format(time);
            assertThat(dateParser.parse(text, DateOrder.MDY)).as(text).isTrue();
            assertThat(Instant.ofEpochSecond(dateParser.getEpochSecond(), dateParser.getNano()))
                    .as(text)
                    .isEqualTo(time.toInstant());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-02-29",
                "2024-13-01",
                "0000-00-00",
                "2024-01-01 24:00",
                "2024-01-01 10:60",
                "2024-01-01 13:00 PM",
                "2024-01-01x",
                "2024-01/01",
                "Mayor 5, 2024",
                "2024-01-01 10:00 EST",
                "2024-01"
            })
    void rejectsInvalidDates(String text) {
        assertThat(new DateParser(1950).parse(text, DateOrder.MDY)).isFalse();
    }

    @Test
    void parsesRandomTextWithoutThrowing() {
        Random random = new Random(3);
        String alphabet = "0123456789012345.,-+/: ()$%eETZJanPM";
        List<ValueParser> parsers = Stream.of(ColumnType.values())
                .map(type -> new ValueParser(ColumnSpec.of("c", type)
                        .with(c -> c.format =
                                c.format.withNumbers(DecimalMark.POINT, "").withDateOrder(DateOrder.DMY))))
                .toList();
        int acceptedCount = 0;
        for (int i = 0; i < 100_000; i++) {
            String text = random.ints(random.nextInt(14), 0, alphabet.length())
                    .mapToObj(index -> alphabet.substring(index, index + 1))
                    .collect(joining());
            acceptedCount += (int) parsers.stream()
                    .filter(parser -> parser.parse(CharSpan.of(text)) == null)
                    .count();
        }
        assertThat(acceptedCount).isGreaterThan(100_000);
    }
}
