package seatrace.app;

import seatrace.app.path.PathGuide;
import seatrace.app.path.PathPlayer;
import seatrace.app.play.LessonPlayer;
import seatrace.app.programs.ProgramsModel;
import seatrace.app.talk.TalkEditor;
import seatrace.app.talk.TalkFiles;
import seatrace.app.tasks.Notices;

/** The ways from one thing to the next: forward, back, to a file, and to the start screen. */
public final class Navigation {
    private final PathPlayer path;
    private final PathGuide pathGuide;
    private final LessonPlayer player;
    private final ViewState viewState;
    private final Clicker clicker;
    private final Toolbox toolbox;
    private final ProgramsModel programs;
    private final TalkFiles talkFiles;
    private final TalkEditor talkEditor;
    private final Notices notices;

    Navigation(
            PathPlayer path,
            PathGuide pathGuide,
            LessonPlayer player,
            ViewState viewState,
            Clicker clicker,
            Toolbox toolbox,
            ProgramsModel programs,
            TalkFiles talkFiles,
            TalkEditor talkEditor,
            Notices notices) {
        this.path = path;
        this.pathGuide = pathGuide;
        this.player = player;
        this.viewState = viewState;
        this.clicker = clicker;
        this.toolbox = toolbox;
        this.programs = programs;
        this.talkFiles = talkFiles;
        this.talkEditor = talkEditor;
        this.notices = notices;
    }

    /** The forward key. A tool that fills the window has its steps first. */
    public void forward() {
        notices.dismissRemark();
        if (viewState.toolFillsWindow()) {
            toolbox.forward();
        } else if (!programs.forward() && !pathGuide.forward()) {
            clicker.forward();
        }
    }

    /** The back key. */
    public void back() {
        if (viewState.toolFillsWindow()) {
            viewState.closeTool();
        } else if (!path.blocksBack()) {
            clicker.back();
        }
    }

    /** Ends a what-if, at the step where it began. */
    public void leaveDetour() {
        clicker.leaveDetour();
    }

    /** Opens a talk, a lesson, a scenario file or a recording. */
    public void open(String source) {
        talkEditor.leave(() -> talkFiles.open(source, () -> {
            viewState.showStartScreen(false);
            talkEditor.setShown(!path.begin());
        }));
    }

    /** What is still being opened is dropped, as it would take the start screen away again. */
    public void showStartScreen() {
        player.request();
        player.openFirstLessonIfNone();
        viewState.showStartScreen(true);
    }

    /** Takes programs into the open race, or from the start screen into one that sells tickets. */
    public void connectProgram() {
        if (viewState.showsStartScreen()) {
            programs.connectToTickets();
        } else {
            programs.connect();
        }
    }
}
