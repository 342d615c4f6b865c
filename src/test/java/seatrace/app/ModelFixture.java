package seatrace.app;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link Headless} app with a home folder of its own. */
public abstract class ModelFixture {
    @TempDir
    protected Path home;

    protected Headless app;
    protected Model model;

    @BeforeEach
    protected final void launch() {
        app = new Headless(home);
        model = app.model;
    }

    @AfterEach
    protected final void quit() {
        app.close();
    }

    /** Quits, and launches again on what was stored. */
    protected final void relaunch() {
        quit();
        launch();
    }
}
