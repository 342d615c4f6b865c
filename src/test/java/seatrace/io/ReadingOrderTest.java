package seatrace.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Bidi;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("fast")
public class ReadingOrderTest {
    /** The characters from left to right, as Unicode's rules place them from a {@link Bidi} direction. */
    public static String seen(String line, int direction) {
        Bidi bidi = new Bidi(line, direction);
        byte[] levels = new byte[line.length()];
        IntStream.range(0, levels.length).forEach(i -> levels[i] = (byte) bidi.getLevelAt(i));
        String[] letters = line.split("", -1);
        Bidi.reorderVisually(levels, 0, letters, 0, levels.length);
        return Arrays.stream(letters).collect(Collectors.joining()).replaceAll("\\p{Cf}", "");
    }

    public static String backwards(String name) {
        return new StringBuilder(name).reverse().toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s waits for %s.",
                "%s, %s and Cy queue.",
                "%s → %s",
                "12A: %s (2), %s (3)",
                "%s: 3 seats; %s 12A",
                "VALUES ('%s', '%s')"
            })
    void namesKeepTheirPlacesInASentence(String sentence) {
        for (String[] names : new String[][] {{"דנה", "יוסי"}, {"عبد الله", "ليلى"}, {"בן-ציון", "ג'ורג"}}) {
            String marked = ReadingOrder.marked(sentence.formatted(names[0], names[1]));
            assertThat(IntStream.of(Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT, Bidi.DIRECTION_LEFT_TO_RIGHT)
                            .mapToObj(direction -> seen(marked, direction)))
                    .containsOnly(sentence.formatted(backwards(names[0]), backwards(names[1])));
            assertThat(ReadingOrder.marked(marked)).isEqualTo(marked);
        }
    }

    @Test
    void aSentenceInHebrewRunsFromTheRight() {
        assertThat(seen(ReadingOrder.marked("דנה קונה את המושב, ויוסי מחכה."), Bidi.DIRECTION_LEFT_TO_RIGHT))
                .isEqualTo(backwards("דנה קונה את המושב, ויוסי מחכה."));
    }

    @Test
    void aControlInANameTurnsNothing() {
        assertThat(seen(
                        ReadingOrder.marked("Ana" + Character.toString(0x202E) + " waits"),
                        Bidi.DIRECTION_LEFT_TO_RIGHT))
                .isEqualTo("Ana waits");
    }

    @Test
    void eachLineIsMarked() {
        assertThat(ReadingOrder.marked("Next:\nדנה waits")
                        .lines()
                        .map(line -> seen(line, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT)))
                .containsExactly("Next:", backwards("דנה") + " waits");
    }

    @Test
    void otherTextGetsNoMarks() {
        assertThat(ReadingOrder.marked("Zoë waits for 李.")).isEqualTo("Zoë waits for 李.");
    }
}
