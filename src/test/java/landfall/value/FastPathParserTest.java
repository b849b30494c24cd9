package landfall.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import landfall.spec.ColumnSpec;
import landfall.spec.ColumnType;
import landfall.spec.DecimalMark;
import landfall.testing.MutatedValueGenerator;
import org.junit.jupiter.api.Test;

class FastPathParserTest {
    private static ColumnSpec createRandomColumn(Random random) {
        ColumnType type = List.of(ColumnType.values()).get(random.nextInt(ColumnType.values().length));
        return ColumnSpec.of("c", type).with(c -> {
            c.width = 1 + random.nextInt(20);
            c.key = random.nextBoolean();
            c.nullable = !c.key;
            c.nullMarkers = random.nextBoolean() ? List.of("NULL", "NA", "0", "2024-02-29") : List.of();
            if (type.isDecimal()) {
                c.scale = random.nextInt(5);
                c.precision = List.of(Math.max(1, c.scale + random.nextInt(4)), 18, 30)
                        .get(random.nextInt(3));
            }
            if (random.nextInt(4) > 0) {
                c.format = c.format.withNumbers(
                        random.nextBoolean() ? DecimalMark.POINT : DecimalMark.COMMA,
                        List.of("", "$", "%").get(random.nextInt(3)));
            }
            c.format = c.format.withZoned(type == ColumnType.DATE_TIME && random.nextInt(4) == 0);
        });
    }

    @Test
    void agreesWithValueParserOnAcceptedCells() {
        Map<ColumnType, Integer> acceptedCounts = new EnumMap<>(ColumnType.class);
        for (int seed = 0; seed < 4000; seed++) {
            // Adjacent seeds give similar first values, which would omit some column types, so the seed is mixed first.
            Random random = new Random(new SplittableRandom(seed).nextLong());
            ColumnSpec column = createRandomColumn(random);
            FastPathParser fastPathParser = new FastPathParser(column);
            ValueParser valueParser = new ValueParser(column);
            Batch batch = new Batch(List.of(column), 1);
            for (String text : Stream.generate(MutatedValueGenerator.createColumnSupplier(random))
                    .limit(40)
                    .toList()) {
                if (!text.isEmpty()
                        && fastPathParser.parseInto((";" + text + "9").toCharArray(), 1, text.length() + 1, batch, 0)) {
                    acceptedCounts.merge(column.type(), 1, Integer::sum);
                    assertThat(valueParser.parse(CharSpan.of(text)))
                            .as("%s in %s", text, column)
                            .isNull();
                    assertThat(valueParser.isNull())
                            .as("%s in %s", text, column)
                            .isFalse();
                    assertThat(column.type().isText() ? batch.getString(0, 0) : String.valueOf(batch.getLong(0, 0)))
                            .as("%s in %s", text, column)
                            .isEqualTo(
                                    column.type().isText()
                                            ? new String(valueParser.getUtf8(), UTF_8)
                                            : String.valueOf(valueParser.getLong()));
                }
            }
        }
        assertThat(acceptedCounts)
                .containsOnlyKeys(ColumnType.values())
                .allSatisfy((_, count) -> assertThat(count).isGreaterThan(100));
    }

    @Test
    void matchesJavaTimeForEverySupportedDay() {
        LocalDate.of(1900, 1, 1)
                .datesUntil(LocalDate.of(2200, 1, 1))
                .forEach(day -> assertThat(CanonicalFormats.parseEpochSecond((day + " 23:59:58").toCharArray(), 0, 19))
                        .isEqualTo(day.atTime(23, 59, 58).toEpochSecond(ZoneOffset.UTC)));
    }

    @Test
    void rejectsUnpairedSurrogate() {
        assertThat(new ValueParser(ColumnSpec.of("c", ColumnType.STRING)).parse(CharSpan.of("a\uD83D")))
                .isEqualTo("Contains an unpaired UTF-16 surrogate");
    }
}
