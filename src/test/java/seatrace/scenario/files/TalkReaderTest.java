package seatrace.scenario.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import seatrace.io.BadInputException;
import seatrace.scenario.Engine;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;

@Tag("fast")
class TalkReaderTest {
    private static final String TALK = """
            talk: Café rush
            parts:
              # The opening
              - slide: One seat
                text: |
                  Two fans press **Buy**.

                  - Zoë
                notes: Ask who has seen this.
              - lesson: last-seat
                variants: [row-lock, read-then-write]
                intro: My own words.
              - explore: last-seat
            """;

    @TempDir
    Path folder;

    private Talk open(byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("talk.yaml"), bytes);
        assertThat(Talks.isTalk(file.toString())).isTrue();
        return Talks.open(file.toString(), Engine.POSTGRES);
    }

    private Talk open(String text) throws IOException {
        return open(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void variantsComeInTheSpeakersOrderAndTheIntroOpensTheFirst() throws IOException {
        Talk talk = open(TALK);
        assertThat(talk.segments().get(0))
                .isEqualTo(new Segment.PlainSlide("One seat", "Two fans press **Buy**.\n\n- Zoë"));
        assertThat(talk.parts().get(0).notes()).isEqualTo("Ask who has seen this.");
        assertThat(talk.parts().get(1).segments())
                .map(segment -> ((Segment.Variant) segment).variant())
                .map(variant -> variant.id() + ": " + variant.scenario().story().intro())
                .containsExactly(
                        "row-lock: My own words.",
                        "read-then-write: "
                                + Library.open("last-seat")
                                        .variant(null)
                                        .scenario()
                                        .story()
                                        .intro());
    }

    static Stream<Arguments> savedOtherwise() {
        return Stream.of(
                arguments("Notepad", "\uFEFF" + TALK.replace("\n", "\r\n"), "UTF-8"),
                arguments("PowerShell", "\uFEFF" + TALK.replace("\n", "\r\n"), "UTF-16LE"),
                arguments("no last line break", TALK.strip(), "UTF-8"),
                arguments(
                        "spaces after names", TALK.replace("seat\n", "seat  \n").replace("parts:", "parts: "), "UTF-8"),
                arguments("empty lines", "\n\n" + TALK.replace("\n  - ", "\n\n  - ") + "\n\n", "UTF-8"),
                arguments("document marks", "---\n" + TALK + "...\n", "UTF-8"),
                arguments("dashes at the margin", TALK.replace("\n  ", "\n"), "UTF-8"),
                arguments("all indented", TALK.indent(4), "UTF-8"),
                arguments(
                        "capitals",
                        TALK.replace("talk:", "Talk:")
                                .replace("parts:", "PARTS:")
                                .replace("notes:", "Notes:"),
                        "UTF-8"),
                arguments(
                        "variants on lines",
                        TALK.replace(" [row-lock, read-then-write]", "\n      - row-lock\n      - read-then-write"),
                        "UTF-8"),
                arguments("an empty key", TALK + "    notes:\n", "UTF-8"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("savedOtherwise")
    void aFileSavedOtherwiseIsTheSameTalkAndCanBeChanged(String how, String text, String charset) throws IOException {
        Talk plain = open(TALK);
        assertThat(open(text.getBytes(Charset.forName(charset)))).isEqualTo(plain);
        String file = folder.resolve("talk.yaml").toString();
        TalkText read = new TalkText(Talks.source(file), file);
        TalkText changed = read.change(2, read.parts().get(2).with("notes", "Six\norders"))
                .move(2, 0)
                .insertAfter(2, PartEntry.of(PartKind.SLIDE, "End"));
        assertThat(open(changed.text()).parts())
                .map(Talk.Part::notes)
                .containsExactly("Six\norders", "Ask who has seen this.", "", "");
        assertThat(changed.text()).contains("# The opening");
    }

    @Test
    void aCrowdAndNamedFansCannotShareACursor() throws IOException {
        Files.writeString(folder.resolve("own.yaml"), """
                title: Mixed
                script: row-lock
                variants: {few: {fans: [{name: Ana, wants: 12A}]}, many: {crowd: {size: 9}}}
                """);
        assertThatThrownBy(() -> open(TALK.replace("explore: last-seat", "side-by-side: own.yaml")))
                .hasMessageContainingAll("talk.yaml:13", "there is a crowd only in many");
    }

    @Test
    void aWindowsCodePageIsRefusedAndNotMisread() {
        assertThatThrownBy(() -> open(TALK.getBytes(Charset.forName("windows-1252"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("talk.yaml", "save it as UTF-8");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("lesson: last-seat", "lesson: last-set", 10, "no lesson 'last-set'"),
                arguments("lesson: last-seat", "lesson: talk.yaml", 10, "a talk cannot hold another"),
                arguments("[row-lock,", "[rowlock,", 11, "rowlock"),
                arguments("read-then-write]", "row-lock]", 11, "'row-lock' is there twice"),
                arguments("intro:", "into:", 12, "unknown key 'into'"),
                arguments("My own words.", "Say: this", 12, "put quotes around"),
                arguments("My own words.", "x".repeat(301), 12, "at most 300"),
                arguments("    intro", "\tintro", 12, "not valid YAML"),
                arguments("explore: last-seat", "notes: alone", 13, "this has none"),
                arguments("explore: last-seat", "{explore: last-seat, slide: Both}", 13, "this has slide and explore"),
                arguments("explore: last-seat", "compare: [row-lock]", 13, "2 to 9"),
                arguments(
                        "explore: last-seat",
                        "side-by-side: last-seat\n    variants: [row-lock]",
                        14,
                        "2 to 4 variants, and this has 1"),
                arguments("explore: last-seat", "side-by-side: on-sale", 13, "2 to 4 variants, and this has 9"),
                arguments(
                        "explore: last-seat",
                        "{side-by-side: on-sale, variants: [row-lock, rowlock]}",
                        13,
                        "no variant 'rowlock'"),
                arguments(
                        "explore: last-seat",
                        "{side-by-side: on-sale, variants: [nowait, NOWAIT]}",
                        13,
                        "'nowait' is there twice"),
                arguments("explore: last-seat", "side-by-side: sell-it-twice", 13, "is a challenge"),
                arguments("explore: last-seat", "slide:", 13, "needs 'slide'"),
                arguments("talk: Café rush", "# untitled", 2, "needs 'talk'"),
                arguments(TALK, "talk: Nothing\nparts: []", 2, "1 to 200 parts"));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource("mistakes")
    void aMistakeIsNamedWithItsFileAndLine(String right, String wrong, int line, String words) {
        assertThatThrownBy(() -> open(TALK.replace(right, wrong)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("talk.yaml:" + line + ": ", words);
    }

    @Test
    void aMistakeInALessonBesideItHasThatFilesLine() throws IOException {
        Files.writeString(folder.resolve("mine.yaml"), "title: Mine\nstok: 1\n");
        assertThatThrownBy(() -> open(TALK + "  - mine.yaml\n")).hasMessageContainingAll("mine.yaml:2: ", "stok");
    }
}
