package seatrace.app.talk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.app.Headless;
import seatrace.app.ModelFixture;
import seatrace.engine.launch.Servers;
import seatrace.scenario.Talk;
import seatrace.scenario.files.Library;

/** The window and a text editor on the same files. A talk that is showing has only slides, so that no server is started ahead. */
@Tag("fast")
class TalkEditorTest extends ModelFixture {
    private static final String TALK = "talk: Mine\nparts:\n  - slide: A  # first\n  - slide: B\n  - slide: C\n";

    private Path open(String name, String text) throws IOException {
        Path file = Files.writeString(home.resolve(name), text);
        model.navigation.open(file.toString());
        app.settle();
        app.settle();
        return file;
    }

    /** Saves as a text editor would, and gives the window time to look twice. */
    private void save(Path file, String text) throws IOException {
        Files.writeString(file, text);
        for (int look = 0; look < 3; look++) {
            model.tick(FileWatch.SECONDS_BETWEEN_LOOKS);
            app.settle();
        }
    }

    private List<String> titles() {
        return model.talks.talk().orElseThrow().parts().stream()
                .map(Talk.Part::title)
                .toList();
    }

    private void add(String label) {
        model.talkEditor.add(model.additions.offered().stream()
                .filter(each -> each.label().startsWith(label))
                .findFirst()
                .orElseThrow()
                .part());
    }

    private PartForm edit(int part) {
        model.talkEditor.select(part);
        model.talkEditor.edit();
        app.settle();
        return model.talkEditor.form().orElseThrow();
    }

    @Test
    void whatIsOnTheScreenIsAddedInOrderEvenBeforeTheFileIsWritten() {
        app.open("last-seat");
        model.talkEditor.create(home.resolve("friday-talk.yaml"));
        Stream.of("This variant", "The whole lesson", "The explorer's grid", "A comparison")
                .forEach(this::add);
        app.settle();
        assertThat(home.resolve("friday-talk.yaml")).hasContent("""
                talk: Friday talk
                parts:
                  - slide: Friday talk
                  - lesson: last-seat
                    variants: [read-then-write]
                  - lesson: last-seat
                  - explore: last-seat
                    variant: read-then-write
                  - compare: [last-seat, read-then-write, row-lock, version-check]
                """);
    }

    @Test
    void aLessonOfOnesOwnIsCopiedToTheTalksFolder() throws IOException {
        open("mine.yaml", Library.source("last-seat"));
        Path talk = Files.createDirectory(home.resolve("talks")).resolve("t.yaml");
        model.talkEditor.create(talk);
        add("The whole lesson");
        app.settle();
        assertThat(talk).content().endsWith("- lesson: mine.yaml\n");
        assertThat(talk.resolveSibling("mine.yaml")).hasContent(Library.source("last-seat"));
    }

    @Test
    void aSavedTalkReloadsAndStaysOnItsPart() throws IOException {
        Path file = open("t.yaml", TALK);
        model.navigation.forward();
        save(file, TALK.replace("parts:\n", "parts:\n  - slide: New\n"));
        assertThat(titles()).containsExactly("New", "A", "B", "C");
        assertThat(model.talks.segment().orElseThrow().title()).isEqualTo("B");
    }

    @Test
    void aBrokenSaveIsNamedAndNotWrittenOverAndTheFormKeepsItsWords() throws IOException {
        Path file = open("t.yaml", TALK);
        edit(1).type("notes", "Breathe");
        save(file, TALK + "  - slid: D\n");
        assertThat(model.notices.text()).startsWith(file + ":6: ");
        assertThat(titles()).containsExactly("A", "B", "C");
        model.notices.dismiss();
        model.talkEditor.save();
        app.settle();
        assertThat(model.notices.text()).startsWith(file + ":6: ");
        assertThat(file).hasContent(TALK + "  - slid: D\n");

        save(file, TALK + "  - slide: D\n");
        assertThat(model.notices.isError()).isFalse();
        model.talkEditor.save();
        app.settle();
        assertThat(file).hasContent(TALK.replace("B\n", "B\n    notes: Breathe\n") + "  - slide: D\n");
    }

    @Test
    void aSaveThatTheWindowHasNotYetSeenIsKept() throws IOException {
        Path file = open("t.yaml", TALK);
        Files.writeString(file, TALK.replace("parts:\n", "parts:\n  - slide: New\n"));
        model.talkEditor.select(1);
        model.talkEditor.remove();
        app.settle();
        assertThat(titles()).containsExactly("New", "A", "C");
    }

    @Test
    void undoRestoresTheTextButNeverOverASaveFromElsewhere() throws IOException {
        Path file = open("t.yaml", TALK);
        model.talkEditor.move(2);
        model.talkEditor.remove();
        app.settle();
        assertThat(titles()).containsExactly("B", "C");
        model.talkEditor.undo();
        model.talkEditor.undo();
        app.settle();
        assertThat(file).hasContent(TALK);

        model.talkEditor.remove();
        app.settle();
        save(file, Files.readString(file) + "# later\n");
        model.talkEditor.undo();
        app.settle();
        assertThat(model.notices.text()).contains("undoing would lose that");
        assertThat(file).content().endsWith("# later\n");
    }

    @Test
    void wordsThatDoNotFitAreRefusedAndOpeningAnotherFileAsksFirst() throws IOException {
        Path file = open("t.yaml", TALK);
        edit(0).type("text", "x".repeat(1501));
        model.talkEditor.save();
        app.settle();
        assertThat(model.notices.text()).startsWith("Not saved: this has 1,501 characters");
        assertThat(file).hasContent(TALK);

        open("other.yaml", "talk: Other\nparts: [{slide: Z}]");
        assertThat(model.talkEditor.form().orElseThrow().text("text")).hasSize(1501);
        model.notices.accept();
        app.settle();
        assertThat(titles()).containsExactly("Z");
    }

    @Test
    void aCopiedLessonReloadsOnItsVariantAndABrokenSaveLeavesItOpen() throws IOException {
        app.open("last-seat");
        model.player.open(model.player.lesson(), model.player.lesson().variant("row-lock"));
        Path file = home.resolve("mine.yaml");
        model.lessonFiles.copyTo(file);
        app.settle();
        String text = Library.source("last-seat");
        assertThat(file).hasContent(text);

        save(file, "stok: 1\n" + text);
        assertThat(model.notices.text()).startsWith(file + ":1: unknown key 'stok'");
        assertThat(model.player.lesson().title())
                .isEqualTo(Library.open("last-seat").title());

        save(file, text.replaceFirst("title: .*", "title: My own"));
        assertThat(model.player.lesson().title()).isEqualTo("My own");
        assertThat(model.player.variant().orElseThrow().id()).isEqualTo("row-lock");
        assertThat(model.notices.isError()).isFalse();
    }

    @Test
    void aSavedScriptReloadsTheTalkWhoseLessonRunsIt() throws IOException {
        Path script = Files.writeString(home.resolve("buy.sql"), "SELECT 1;\n");
        Files.writeString(home.resolve("mine.yaml"), "title: Mine\nscript: buy.sql\nfans: [{name: Ana}]\n");
        open("t.yaml", "talk: Mine\nparts: [mine.yaml]\n");
        save(script, "SELECT 22;\n");
        assertThat(model.player.scenario().leadScript().source()).contains("SELECT 22");
    }

    @Test
    void aSavedLessonIsNotRunOnTheUsersServerUnasked() throws IOException {
        app.close();
        // Never contacted: no race is opened.
        app = new Headless(home, new Servers.Settings("jdbc:postgresql:never-opened", "", List.of(), "", false, ""));
        model = app.model;
        Path file = open("mine.sql", "SELECT 1;\n");
        model.notices.accept();
        app.settle();
        save(file, "DELETE FROM tickets;\n");
        assertThat(model.player.scenario().leadScript().source()).contains("SELECT 1");
        model.notices.accept();
        assertThat(model.player.scenario().leadScript().source()).contains("DELETE");
    }

    @Test
    void recentFilesOutliveTheWindowAndOneThatIsGoneIsDropped() throws IOException {
        Path talk = open("t.yaml", TALK);
        Path broken = open("broken.yaml", "talk: [");
        relaunch();
        assertThat(model.preferences.recentFiles()).containsExactly(broken.toString(), talk.toString());
        Files.delete(talk);
        model.navigation.open(talk.toString());
        app.settle();
        assertThat(model.notices.text()).startsWith(talk.toString());
        assertThat(model.preferences.recentFiles()).containsExactly(broken.toString());
    }
}
