package seatrace.app.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import seatrace.app.Headless;
import seatrace.app.Model;
import seatrace.scenario.Scenario;

/** Drafts and errors in the editor. */
@Tag("fast")
class EditorModelTest {
    @TempDir
    Path home;

    private Headless app;
    private Model model;

    @BeforeEach
    void launch() {
        app = new Headless(home);
        model = app.model;
        app.open("mend-the-sale");
    }

    @AfterEach
    void quit() {
        app.close();
    }

    @Test
    void eachGroupHasItsOwnDraftWhichSurvivesALaunchUntilItIsReverted() {
        assertThat(model.editor.groups()).map(Object::toString).containsExactly("Ana and Ben", "Ana", "Ben");
        model.editor.choose(2);
        model.editor.type("SELECT 'é';");
        app.close();
        launch();
        assertThat(model.editor.isChanged()).isFalse();
        model.editor.choose(2);
        assertThat(model.editor.text()).isEqualTo("SELECT 'é';");

        model.editor.type(model.editor.original());
        app.settle();
        assertThat(home.resolve("drafts")).isEmptyDirectory();
    }

    @Test
    void anErrorHasItsLineAndAMessageWithoutIt() {
        model.editor.type("SELECT 1;\n\n\\if-none maybe\n");
        app.settle();
        assertThat(model.editor.error().line()).isEqualTo(3);
        assertThat(model.editor.error().message()).startsWith("\\if-none takes");

        Scenario before = model.player.scenario();
        model.editor.run(() -> {});
        app.settle();
        assertThat(model.player.scenario()).isSameAs(before);

        model.editor.type("SELECT 1;");
        app.settle();
        assertThat(model.editor.error()).isEqualTo(EditorModel.ScriptError.NONE);
    }

    @Test
    void fastTypingKeepsOneCheckUnderWayAndTheLastTextIsChecked() {
        for (int lines = 1; lines <= 50; lines++) {
            model.editor.type("SELECT 1;\n".repeat(lines) + "\\nonsense");
        }
        assertThat(app.tasksInPool()).isEqualTo(1);
        app.settle();
        assertThat(model.editor.error().line()).isEqualTo(51);
    }

    @Test
    void anEditForOneFanLeavesTheOthersScript() {
        model.editor.choose(1);
        model.editor.type("SELECT 1;");
        model.editor.run(() -> {});
        app.settle();
        assertThat(model.player.scenario().fans())
                .map(fan -> fan.script().name())
                .containsExactly("book, edited for Ana", "book");
        assertThat(model.editor.group().fans()).containsExactly("Ana");
    }
}
