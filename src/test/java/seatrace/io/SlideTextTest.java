package seatrace.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("fast")
class SlideTextTest {
    @Test
    void whatASlideHasNoFormForIsPutInWords() {
        String text = """
                9. [docs](https://a.example) and <https://b.example>\\
                   more
                   - inner

                ---
                > said

                ![alt](a.png "Its title")
                """;
        assertThat(SlideText.read(text).blocks())
                .map(Block.Paragraph.class::cast)
                .map(line -> line.depth() + line.bullet() + " " + line.plain())
                .containsExactly(
                        "19. docs (https://a.example) and https://b.example",
                        "1 more",
                        "2• inner",
                        "0 ———",
                        "0 “said”",
                        "0 Its title");
    }

    @Test
    void cellsWithoutAHeadingJoinTheLast() {
        assertThat(SlideText.read("| a | b |\n|-|-|\n| 1 \\| 2 | 3 | 4 |\n5 | 6")
                        .blocks()
                        .get(0)
                        .plain())
                .isEqualTo("a b 1 | 2 3 | 4 5 6");
    }

    @Test
    void picturesAreFoundAnywhereButInCode() {
        SlideText text = SlideText.read(
                "`![no](a b.png)` ![*One*](my shot (1).png) ![](x.png)\n\n| a |\n|-|\n| ![Two][t] |\n\n[t]: t.jpg");
        assertThat(text.pictures())
                .containsExactly(
                        new SlideText.Mention("my shot (1).png", "One", 1),
                        new SlideText.Mention("x.png", "", 2),
                        new SlideText.Mention("t.jpg", "Two", 3));
        assertThat(text.blocks().get(0).plain()).startsWith("![no](a b.png)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.png", "Zoë's *best* [1] (2.JPG", "a&amp;b <c> `d`_e_.png"})
    void anyNameCanBeMentioned(String name) {
        assertThat(SlideText.read(SlideText.mention(name, name)).pictures())
                .containsExactly(new SlideText.Mention(name, name, 0));
    }

    @Test
    void aQuestionGetsNoFullStop() {
        assertThat(Words.sentences(List.of("Who gets it?", "Ana", "", "Ben waits.", "End")))
                .isEqualTo("Who gets it? Ana. Ben waits. End");
    }
}
