package seatrace.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import seatrace.draw.figures.TextSlide;
import seatrace.draw.paint.Theme;
import seatrace.io.SlideText;

@Tag("fast")
class TextSlideTest {
    @Property(seed = "14", tries = 100)
    void everyWordOfASlideIsDrawnInsideItAndApartFromTheRest(@ForAll long seed) {
        Random random = new Random(seed);
        String title = words(random, 14, "");
        StringBuilder text = new StringBuilder();
        for (int block = random.nextInt(6); block > 0; block--) {
            text.append(
                            switch (random.nextInt(4)) {
                                case 0 ->
                                    words(random, 30, "") + " " + words(random, 3, "**") + " " + words(random, 3, "`");
                                case 1 -> "- " + words(random, 20, "") + "\n- " + words(random, 5, "`");
                                case 2 -> "```\n" + words(random, 8, "") + "\n" + words(random, 8, "") + "\n```";
                                default ->
                                    "| a | b |\n|---|---|\n| " + words(random, 9, "") + " | " + words(random, 9, "")
                                            + " |";
                            })
                    .append("\n\n");
        }
        TextSlide slide = new TextSlide(title, SlideText.read(text.toString()).blocks(), Theme.LIGHT);
        assertThat(letters(String.join("", LabelChecks.texts(slide)))).isEqualTo(letters(title + text));
    }

    private static String words(Random random, int most, String mark) {
        return mark
                + IntStream.rangeClosed(0, random.nextInt(most))
                        .mapToObj(word -> "serializablewrite".substring(random.nextInt(16)))
                        .collect(Collectors.joining(" "))
                + mark;
    }

    private static String letters(String text) {
        return text.replaceAll("[^a-z]", "");
    }
}
