package landfall.merge;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LostZerosValidatorTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            02134,  2134, true
            000,    0,    true
            008.45, 8.45, true
            250.00, 250,  true
            1.10,   1.1,  true
            123456789012, 1.23457E+11, true
            02134,  2135, false
            0100,   1,    false
            1.10,   1.11, false
            2134,   02134, false
            0A1,    A1,   false
            """)
    void detectsOnlyRemovedZeros(String oldValue, String newValue, boolean expected) {
        assertThat(LostZerosValidator.losesZeros(oldValue, newValue)).isEqualTo(expected);
    }
}
