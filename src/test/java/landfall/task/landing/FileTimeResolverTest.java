package landfall.task.landing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneId;
import landfall.catalog.Run;
import landfall.spec.DateOrder;
import landfall.task.landing.FileTimeResolver.RelativeAge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTimeResolverTest {
    private final FileTimeResolver resolver = new FileTimeResolver(null, 0);

    private RelativeAge compareNames(String name, String otherName) {
        return resolver.compareAge(new Run.Input(name, "", null), new Run.Input(otherName, "", null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            claims_20240131_0930_15.csv        | 2024-01-31T09:30:15
            claims20240131093015.csv           | 2024-01-31T09:30:15
            claims_2024-01-31T09-30-15.csv.gz  | 2024-01-31T09:30:15
            claims 2024.01.31 0930.csv         | 2024-01-31T09:30
            20240131_7.csv                     | 2024-01-31T00:00
            20240131_0075.csv                  | 2024-01-31T00:59:59
            claims_2026-03.csv                 | 2026-03-01T00:00
            site20991399_20240131.csv          | 2024-01-31T00:00
            claims_20240231.csv                |
            account_120240131.csv              |
            claims_2024.csv                    |
            claims_12312023.csv                | 2023-12-31T00:00
            claims_31122023.csv                | 2023-12-31T00:00
            claims12312023093015.csv           | 2023-12-31T09:30:15
            claims_12-31-2023-09-30.csv        | 2023-12-31T09:30
            claims 31.12.2023 0130PM.csv       | 2023-12-31T13:30
            claims_1-15-2024.csv               | 2024-01-15T00:00
            claims_2024-1-5.csv                | 2024-01-05T00:00
            claims_12-31-23.csv                | 2023-12-31T00:00
            claims_123123_101524.csv           | 2023-12-31T10:15:24
            claims_15JAN2024.csv               | 2024-01-15T00:00
            claims_15-Jan-24.csv               | 2024-01-15T00:00
            Claims January 5th, 2024.xlsx      | 2024-01-05T00:00
            claims_2024-Sept-03.csv            | 2024-09-03T00:00
            claims_Dec2023.csv                 | 2023-12-01T00:00
            ClaimsDec2023.csv                  | 2023-12-01T00:00
            e_Dec23.csv                        | 2023-12-01T00:00
            e_Nov-23.csv                       | 2023-11-01T00:00
            e_Q4-23.csv                        | 2023-10-01T00:00
            e_Dec05.csv                        |
            e_Dec23rd.csv                      |
            sales_2024-W10.csv                 | 2024-03-04T00:00
            sales_2025W01.csv                  | 2024-12-30T00:00
            sales_week_9_2024.csv              | 2024-02-26T00:00
            sales_2024-W54.csv                 |
            claims_202312.csv                  | 2023-12-01T00:00
            claims_2023_12.csv                 | 2023-12-01T00:00
            claims_12-2023.csv                 | 2023-12-01T00:00
            claims_Q4_2023.csv                 | 2023-10-01T00:00
            claims_20240101_20240229.csv       | 2024-02-29T00:00
            claims_01-01-2024_01-31-2024.csv   | 2024-01-31T00:00
            claims_2024_01_15_2015.csv         | 2024-01-15T20:15
            site_1_2_2024-01-15.csv            | 2024-01-15T00:00
            part_01_2024-03-15.csv             | 2024-03-15T00:00
            a_20240201_ab12cd34ef_20260110_113000.csv | 2024-02-01T00:00
            a3dec24b-1111-4222-8333-9a9a9a120124.csv  |
            batch_000123.csv                   |
            batch_10012087.csv                 |
            npi_1231202345.csv                 |
            export_a3f120124b9.csv             |
            grammar_2024.csv                   |
            claims_v1.2.3.csv                  |
            SUMMARY2024.csv                    |
            """)
    void parsesDateInName(String name, LocalDateTime expectedTime) {
        assertThat(resolver.findNameTime(name).orElse(null)).isEqualTo(expectedTime);
    }

    @ParameterizedTest
    @CsvSource({
        "a_12312023.csv, a_01152024.csv, OLDER",
        "a_01152024.csv, a_12312023.csv, NOT_OLDER",
        "a_31012024.csv, a_01022024.csv, OLDER",
        "a_01022024.csv, a_01032024.csv, OLDER",
        "a_02012024.csv, a_01022024.csv, POSSIBLY_OLDER",
        "a_01022024.csv, a_01022024.csv, NOT_OLDER",
        "a_20240131.csv, b_Feb-01-2024.csv, OLDER",
        "a_20240131_0900.csv, a_20240131_0901.csv, OLDER",
        "a_20240131.csv, a_20240131_0900.csv, NOT_OLDER",
        "a_2024-01.csv, a_20240115.csv, NOT_OLDER",
        "e_Nov23.csv, e_Dec23.csv, OLDER",
        "e_Dec-23.csv, e_Jan-24.csv, OLDER",
        "e_Jan24.csv, e_Dec23.csv, NOT_OLDER",
        "e_Dec15.csv, e_Nov25.csv, NOT_OLDER",
        "s_2024-W09.csv, s_2024-W10.csv, OLDER",
        "s_2025-W01.csv, s_2024-W52.csv, NOT_OLDER",
        "inv_100301.csv, inv_100224.csv, NOT_OLDER",
        "inv_101122.csv, inv_101024.csv, NOT_OLDER",
        "a_240224.csv, a_240301.csv, OLDER",
        "a_123123.csv, a_011524.csv, OLDER",
        "a_20240131.csv, a.csv, NOT_OLDER",
        "a.csv, a_20240131.csv, NOT_OLDER"
    })
    void comparesDatesInNames(String name, String otherName, RelativeAge expectedAge) {
        assertThat(compareNames(name, otherName)).isEqualTo(expectedAge);
    }

    @Test
    void infersDateOrderFromSameSeriesOnly() {
        resolver.addName("us_01152024.csv");
        resolver.addName("uk_15012024.csv.gz");

        assertThat(compareNames("us_02012024.csv", "us_01022024.csv")).isEqualTo(RelativeAge.NOT_OLDER);
        assertThat(compareNames("uk_02012024.csv", "uk_01022024.csv")).isEqualTo(RelativeAge.OLDER);
    }

    @Test
    void appliesConfiguredOrderOnlyWhereItIsValid() {
        FileTimeResolver dayFirstResolver = new FileTimeResolver(DateOrder.DMY, 0);

        assertThat(dayFirstResolver.findNameTime("a_01022024.csv")).contains(LocalDateTime.parse("2024-02-01T00:00"));
        assertThat(dayFirstResolver.findNameTime("b_01152024.csv")).contains(LocalDateTime.parse("2024-01-15T00:00"));
    }

    @Test
    void prefersRecentTwoDigitYear() {
        int year = Year.now(ZoneId.systemDefault()).getValue();

        assertThat(resolver.findNameTime("a_" + year % 100 + "0113.csv")).contains(LocalDateTime.of(year, 1, 13, 0, 0));
    }

    @Test
    void ignoresSixDigitsIfSeriesHasSerialNumbers() {
        resolver.addName("batch_100099.csv");

        assertThat(compareNames("batch_101318.csv", "batch_101226.csv")).isEqualTo(RelativeAge.NOT_OLDER);
    }

    @Test
    void ignoresDigitsAfterMonthNameIfSeriesHasDays() {
        resolver.addName("e_Oct05.csv");

        assertThat(resolver.findNameTime("e_Dec23.csv")).isEmpty();
    }

    @Test
    void comparesIncreasingSixDigitsAsDatesIfMonthFirstIsProven() {
        resolver.addName("a_121523.csv");

        assertThat(compareNames("a_120123.csv", "a_010124.csv")).isEqualTo(RelativeAge.OLDER);
    }

    @Test
    void prefersNameToRecordedModificationTime() {
        Run.Input recordedInput = new Run.Input("a_01152024.csv", "", Instant.parse("2026-06-01T00:00:00Z"));

        assertThat(resolver.compareAge(new Run.Input("a_01162024.csv", "", null), recordedInput))
                .isEqualTo(RelativeAge.NOT_OLDER);
    }
}
