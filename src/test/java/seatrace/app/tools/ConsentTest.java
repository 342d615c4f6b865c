package seatrace.app.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import seatrace.app.Headless;
import seatrace.engine.launch.Servers;
import seatrace.io.TextFiles;
import seatrace.scenario.files.Library;

/** SQL from a file runs on the user's own server only after they have agreed, by whatever way it reached the editor. */
@Tag("fast")
class ConsentTest {
    private static final String LESSON = "mend-the-sale";
    private static final String SQL = "DELETE FROM tickets;\n";
    private static final Path FILE = Path.of("stranger.sql");

    /** Never contacted: {@link Headless} opens no race. */
    private static final Servers.Settings USERS =
            new Servers.Settings("jdbc:postgresql:never-opened", "", List.of(), "", false, "");

    @TempDir
    Path home;

    private Headless launch(Servers.Settings servers) {
        Headless app = new Headless(home, servers);
        app.open(LESSON);
        return app;
    }

    private static void load(Headless app) {
        app.model.editor.noteOpened(FILE);
        app.model.editor.type(SQL);
        app.settle();
    }

    private static boolean runsUnasked(Headless app) {
        AtomicBoolean ran = new AtomicBoolean();
        app.model.editor.run(() -> ran.set(true));
        app.settle();
        assertThat(app.model.notices.offer().isPresent()).isNotEqualTo(ran.get());
        return ran.get();
    }

    @Test
    void aRunOnThePrivateServerIsNoConsent() {
        try (Headless app = launch(Headless.PRIVATE)) {
            load(app);
            assertThat(runsUnasked(app)).isTrue();
            app.model.player.connect(USERS);
            app.settle();

            assertThat(runsUnasked(app)).isFalse();
            assertThat(app.model.notices.text()).startsWith("stranger.sql holds SQL");
            assertThat(app.model.player.scenario().scripts().toString()).doesNotContainIgnoringCase("DELETE");
        }
    }

    @Test
    void theNextLaunchStillAsks() {
        try (Headless app = launch(Headless.PRIVATE)) {
            load(app);
            app.model.editor.type(SQL + "SELECT 1;");
        }
        try (Headless app = launch(USERS)) {
            assertThat(app.model.editor.text()).startsWith(SQL);
            assertThat(runsUnasked(app)).isFalse();
            assertThat(app.model.notices.text()).startsWith("stranger.sql holds SQL");
        }
    }

    @Test
    void consentLastsUntilTheServerChangesOrTheFileIsLoadedAgain() {
        try (Headless app = launch(USERS)) {
            load(app);
            assertThat(runsUnasked(app)).isFalse();
            app.model.notices.accept();
            assertThat(app.model.player.scenario().scripts().toString()).containsIgnoringCase("DELETE");
            assertThat(runsUnasked(app)).isTrue();

            load(app);
            assertThat(runsUnasked(app)).isFalse();
            app.model.notices.accept();

            app.model.player.connect(USERS);
            app.settle();
            assertThat(runsUnasked(app)).isFalse();
        }
    }

    @Test
    void runningAnotherScriptIsNoConsent() {
        try (Headless app = launch(USERS)) {
            load(app);
            app.model.editor.choose(1);
            app.model.editor.type("SELECT 1;");
            assertThat(runsUnasked(app)).isTrue();
            app.model.editor.choose(0);
            assertThat(runsUnasked(app)).isFalse();
        }
    }

    @Test
    void undoingARevertBringsTheQuestionBack() {
        try (Headless app = launch(USERS)) {
            load(app);
            app.model.editor.type(app.model.editor.original());
            assertThat(runsUnasked(app)).isTrue();
            app.model.editor.type(SQL);
        }
        try (Headless app = launch(USERS)) {
            assertThat(runsUnasked(app)).isFalse();
        }
    }

    @Test
    void aScenarioFileCannotLeaveItsSqlInABuiltInLessonsDraft() throws IOException {
        Path namesake = Files.writeString(home.resolve(LESSON + ".yaml"), Library.source(LESSON) + "    " + SQL);
        try (Headless app = new Headless(home)) {
            app.open(namesake.toString());
            app.model.editor.type(app.model.editor.text() + "\n");
        }
        try (Headless app = launch(USERS)) {
            assertThat(app.model.editor.text()).contains("DELETE");
            assertThat(runsUnasked(app)).isFalse();
        }
    }

    @Test
    void aScenarioFileIsAskedAboutOnceAndNotAgainForItsEdits() throws IOException {
        Path file = Files.writeString(home.resolve("mine.yaml"), Library.source(LESSON));
        try (Headless app = launch(USERS)) {
            app.open(file.toString());
            assertThat(app.model.player.lesson().id()).isEqualTo(LESSON);
            app.model.notices.accept();
            assertThat(app.model.player.lesson().id()).isEqualTo("mine");
            app.model.editor.type(SQL);
            assertThat(runsUnasked(app)).isTrue();
        }
    }

    @Test
    void whatTheUserTypedIsNeverAskedAbout() {
        try (Headless app = launch(USERS)) {
            app.model.editor.type(SQL);
            assertThat(runsUnasked(app)).isTrue();
        }
        try (Headless app = launch(USERS)) {
            assertThat(app.model.editor.text()).isEqualTo(SQL);
            assertThat(runsUnasked(app)).isTrue();
        }
    }

    @Test
    void aDraftOfVersionOneOpensWholeAndIsAskedAboutAsItsOriginIsUnknown() throws IOException {
        String name = "mend-the-sale-book-Ana-and-Ben-6e58381d.sql";
        String text = TextFiles.resource("/samples/drafts-1/" + name);
        Files.writeString(Files.createDirectory(home.resolve("drafts")).resolve(name), text);
        try (Headless app = launch(USERS)) {
            assertThat(app.model.editor.text()).isEqualTo(text);
            assertThat(runsUnasked(app)).isFalse();
        }
    }
}
