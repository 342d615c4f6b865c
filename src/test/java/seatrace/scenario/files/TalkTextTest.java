package seatrace.scenario.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import seatrace.io.BadInputException;

@Tag("fast")
class TalkTextTest {
    private static final List<String> WORDS = List.of(
            "Two fans",
            "a: b",
            "#1",
            " # no comment",
            "'",
            "\"",
            "\\",
            "- dash",
            "null",
            "~",
            "yes",
            "1e3",
            "[x, y]",
            "{fan}",
            "*a",
            "&a",
            "|",
            ">",
            "%",
            "?",
            ",",
            "---",
            "\n",
            "\n\n",
            "\n  ",
            "\n# heading",
            "\t",
            "\r\n",
            "Zoë 🎫",
            "座席",
            "\u00a0",
            "\u2028",
            "\u0007");

    /** A talk as somebody might type it. Each comment is different, so that none can stand in for a lost one. */
    private static final class Typist {
        final Random random;
        final List<String> comments = new ArrayList<>();

        Typist(Random random) {
            this.random = random;
        }

        String pick(String... choices) {
            return choices[random.nextInt(choices.length)];
        }

        String comment(String before, String after) {
            if (random.nextInt(3) > 0) {
                return "";
            }
            comments.add("# remark " + comments.size() + ": 🎫.");
            return before + comments.get(comments.size() - 1) + after;
        }

        String end() {
            return comment("  ", "") + "\n";
        }

        String inBrackets(int n) {
            return pick(
                    "last-seat",
                    "{lesson: last-seat, variants: [row-lock]}",
                    "{slide: S" + n + ", text: \"a # b\"}",
                    "{compare: [row-lock, nowait], notes: N" + n + " }");
        }

        String onLines(int n, String in) {
            return switch (random.nextInt(6)) {
                case 0 -> inBrackets(n) + end();
                case 1 ->
                    "slide: S" + n + end() + in + "text: " + pick("|", ">", "|-", "|+") + end() + in + "  # Heading\n\n"
                            + in + "  - point\n";
                case 2 -> "notes: 'It''s N" + n + "'" + end() + comment(in, "\n") + in + "lesson: last-seat" + end();
                case 3 -> "lesson: last-seat\n" + in + "variants:" + end() + in + pick("", "  ") + "- row-lock" + end();
                case 4 -> "explore: last-seat\n" + in + "notes:" + end();
                default -> "Slide: S" + n + "\n" + in + "notes: two\n" + in + "  lines" + end();
            };
        }

        String talk() {
            StringBuilder text = new StringBuilder(comment("", "\n") + pick("", "---\n"));
            boolean titleFirst = random.nextBoolean();
            text.append(titleFirst ? "talk: Mine" + end() : "");
            int count = 1 + random.nextInt(4);
            if (random.nextInt(5) == 0) {
                text.append("parts: [").append(end());
                for (int n = 0; n < count; n++) {
                    text.append("  ")
                            .append(inBrackets(n))
                            .append(n < count - 1 ? "," : pick("", ","))
                            .append(end());
                }
                text.append("  ]\n");
            } else {
                String margin = pick("", "  ", "    ");
                String dash = pick("- ", "-   ");
                text.append("parts:").append(end());
                for (int n = 0; n < count; n++) {
                    text.append(pick("", "\n"))
                            .append(comment(pick("", margin), "\n"))
                            .append(margin)
                            .append(dash)
                            .append(onLines(n, margin + " ".repeat(dash.length())));
                }
            }
            text.append(titleFirst ? "" : "talk: Mine" + end()).append(comment("", "\n"));
            return (random.nextBoolean() ? text.toString() : text.toString().stripTrailing())
                    .replace("\n", pick("\n", "\r\n"));
        }

        String words() {
            return random.ints(1 + random.nextInt(4), 0, WORDS.size())
                    .mapToObj(WORDS::get)
                    .collect(Collectors.joining());
        }
    }

    @Property(seed = "14", tries = 200)
    void changesGiveThePartsThatWereAskedForAndKeepEveryComment(@ForAll long seed) {
        Random random = new Random(seed);
        Typist typist = new Typist(random);
        TalkText text = new TalkText(typist.talk(), "t.yaml");
        boolean windows = text.text().contains("\r\n");
        List<PartEntry> parts = new ArrayList<>(text.parts());
        String title = "Mine";
        for (int change = 0; change < 6; change++) {
            String before = text.text();
            int at = random.nextInt(parts.size());
            int kind = random.nextInt(5);
            if (kind == 0) {
                parts.add(
                        at + 1,
                        PartEntry.of(PartKind.SLIDE, "T" + typist.words()).with("text", typist.words()));
                text = text.insertAfter(at, parts.get(at + 1));
            } else if (kind == 1 && parts.size() > 1) {
                parts.remove(at);
                text = text.remove(at);
            } else if (kind == 2) {
                int to = random.nextInt(parts.size());
                parts.add(to, parts.remove(at));
                text = text.move(at, to);
            } else if (kind == 3) {
                title = (typist.words() + "T").strip();
                text = text.retitle(title);
            } else {
                PartEntry part = parts.get(at).with("notes", typist.pick("", typist.words()));
                parts.set(at, part.kind() == PartKind.LESSON ? part.with("variants", typist.pick("", "nowait")) : part);
                text = text.change(at, parts.get(at));
            }
            TalkText read = new TalkText(text.text(), "t.yaml");
            assertThat(read.parts()).as(before).isEqualTo(parts);
            assertThat(read.title()).as(before).isEqualTo(title);
            assertThat(typist.comments)
                    .as(before)
                    .allSatisfy(comment -> assertThat(read.text()).containsOnlyOnce(comment));
            assertThat(read.text().replace(windows ? "\r\n" : "\n", "")).doesNotContain("\r", "\n");
        }
    }

    @Example
    void aPartMovesWithItsCommentsAndNothingElseIsRetyped() {
        String first = "    # Keep this short.\n    -   {slide: 'One',   text: \"Two\"}\n";
        String second = "    -   lesson:   last-seat   # the heart of it\n";
        TalkText text = new TalkText("talk: Mine\nparts:\n" + first + "\n" + second, "t.yaml");
        assertThat(text.move(0, 1).text()).isEqualTo("talk: Mine\nparts:\n" + second + "\n" + first);
        assertThat(text.change(1, text.parts().get(1).with("notes", "Slowly")).text())
                .isEqualTo(text.text() + "        notes: Slowly\n");
    }

    @Example
    void aChangeThatWouldReachAnotherPartThroughAnAnchorIsRefused() {
        TalkText text = new TalkText(
                "talk: Mine\nparts:\n  - &pause {slide: Questions}\n  - last-seat\n  - *pause\n", "t.yaml");
        assertThatThrownBy(() -> text.change(0, text.parts().get(0).with("notes", "Wait")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Make it in the file");
    }
}
