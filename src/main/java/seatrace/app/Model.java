package seatrace.app;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import seatrace.app.help.HelpModel;
import seatrace.app.play.Consent;
import seatrace.app.play.ContinueFromHere;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.RoundControl;
import seatrace.app.play.Transport;
import seatrace.app.programs.ProgramsModel;
import seatrace.app.room.RoomModel;
import seatrace.app.store.Drafts;
import seatrace.app.store.Preferences;
import seatrace.app.store.RecentFiles;
import seatrace.app.talk.Additions;
import seatrace.app.talk.LessonFiles;
import seatrace.app.talk.Page;
import seatrace.app.talk.SpeakerModel;
import seatrace.app.talk.TalkEditor;
import seatrace.app.talk.TalkFiles;
import seatrace.app.talk.TalkPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Experiment;
import seatrace.app.tasks.Notices;
import seatrace.app.tools.ChallengeJudge;
import seatrace.app.tools.CompareModel;
import seatrace.app.tools.EditorModel;
import seatrace.app.tools.ExplorerModel;
import seatrace.app.tools.IsolationModel;
import seatrace.app.tools.LabModel;
import seatrace.draw.pane.View;
import seatrace.draw.slide.Detail;
import seatrace.engine.launch.Servers;
import seatrace.scenario.Lesson;
import seatrace.trace.Header;
import seatrace.trace.history.Highlight;

/** All of the window's state, with no JavaFX. It builds the view models and joins them. Only the UI thread uses it. */
public final class Model implements AutoCloseable {
    public final Preferences preferences;
    public final Notices notices = new Notices();
    public final ViewState viewState = new ViewState();
    public final BackgroundTasks tasks;
    public final LessonPlayer player;
    public final Transport transport;
    public final ContinueFromHere continueFromHere;
    public final ManualPlay manual;

    public final ChallengeJudge judge;
    public final ExplorerModel explorer;
    public final EditorModel editor;
    public final CompareModel compare;
    public final LabModel lab;
    public final IsolationModel isolation;
    public final Guide guide;
    public final HelpModel help;
    public final TalkPlayer talks;
    public final TalkFiles talkFiles;
    public final LessonFiles lessonFiles;
    public final TalkEditor talkEditor;
    public final Additions additions;
    public final RoomModel room;
    public final ProgramsModel programs;
    public final Clicker clicker;
    public final RoomLine roomLine;
    public final SpeakerModel speaker;
    private final Path home;
    private Header shown;
    private boolean shownWasLive;

    /** {@code home} is the folder for settings, progress and drafts. */
    public Model(Servers.Settings settings, BackgroundTasks.Threading threading, Path home) {
        this.home = home;
        preferences = Preferences.load(home.resolve("settings.json"));
        tasks = new BackgroundTasks(
                preferences.serverFolder().isBlank() ? settings : settings.alsoIn(preferences.serverFolder()),
                threading,
                notices);
        Consent consent = new Consent(tasks, notices);
        player = new LessonPlayer(tasks, notices, consent, this::playback);
        transport = new Transport(player, tasks, notices);
        continueFromHere = new ContinueFromHere(player, tasks, notices);
        manual = new ManualPlay(player, continueFromHere, tasks, notices);
        judge = new ChallengeJudge(player, tasks, notices, home.resolve("progress.json"));
        explorer = new ExplorerModel(player, tasks, judge, notices);
        editor = new EditorModel(player, tasks, consent, new Drafts(home.resolve("drafts"), tasks));
        compare = new CompareModel(player, new Experiment(tasks, notices), notices);
        lab = new LabModel(new Experiment(tasks, notices));
        isolation = new IsolationModel(player, tasks, notices);
        help = new HelpModel(tasks);
        talks = new TalkPlayer(player, tasks, notices, viewState::isPresenting);
        RecentFiles recent = new RecentFiles(preferences, tasks, home.resolve("settings.json"));
        talkFiles = new TalkFiles(talks, player, tasks, notices, consent, recent);
        lessonFiles = new LessonFiles(player, talks, tasks, notices, consent, recent);
        talkEditor = new TalkEditor(talkFiles, talks, player, tasks, notices, recent);
        additions = new Additions(player, talks, compare);
        room = new RoomModel(player, talks, new RoundControl(player, transport), tasks, notices);
        programs = new ProgramsModel(player, tasks, notices);
        clicker = new Clicker(player, transport, manual, talks, judge, room, notices);
        roomLine = new RoomLine(player, manual, judge, clicker, talks);
        speaker = new SpeakerModel(player, talks, System::nanoTime);
        guide = new Guide(player, transport, clicker, talks, manual, judge, explorer, programs, viewState);
        shown = player.run().history.header();
        player.whenOpened(sameLesson -> viewState.showStartScreen(false));
    }

    /** Opens a lesson or a file, or presents a talk. With none it shows the start screen, and gets the first lesson ready behind it. */
    public void launch(@Nullable String source) {
        if (source == null) {
            showStartScreen();
        } else {
            talkFiles.open(source, () -> {
                viewState.startPresenting();
                talkEditor.setShown(true);
            });
        }
    }

    /** What is still being opened is dropped, as it would take the start screen away again. */
    public void showStartScreen() {
        player.request();
        player.openFirstLessonIfNone();
        viewState.showStartScreen(true);
    }

    /** While presenting, playback always pauses at a deadlock between named fans. */
    private Preferences.Playback playback() {
        Set<Highlight.Kind> stopAt = new HashSet<>(preferences.stopAt());
        if (viewState.isPresenting() && !player.run().history.axis().inSeconds()) {
            stopAt.add(Highlight.Kind.DEADLOCK);
        }
        return new Preferences.Playback(stopAt, preferences.reducedMotion());
    }

    /** Whether the open tool replaces all panes. */
    public boolean toolFillsWindow() {
        return viewState.toolFillsWindow();
    }

    @SuppressWarnings("ReferenceEquality") // Each race has a header of its own.
    public void tick(double seconds) {
        player.tick(seconds);
        talks.tick();
        room.tick();
        programs.tick();
        talkFiles.tick(seconds);
        lessonFiles.tick(seconds);
        talkEditor.tick();
        roomLine.tick(seconds);
        speaker.tick(viewState.isPresenting());
        notices.tick(seconds);
        Header header = player.run().history.header();
        if (!header.title().equals(shown.title()) || !header.venueName().equals(shown.venueName())) {
            viewState.resetForNewLesson();
            if (judge.isRepair()) {
                viewState.openTool(Tool.EDITOR);
            } else if (player.lesson().lab() != Lesson.Lab.NONE && !talks.turnedHere()) {
                viewState.openTool(player.lesson().lab() == Lesson.Lab.ISOLATION ? Tool.ISOLATION : Tool.LAB);
            } else if (toolFillsWindow()) {
                viewState.closeTool();
            }
        } else if (header != shown && shownWasLive && toolFillsWindow()) {
            viewState.closeTool();
        }
        compare.tick(seconds);
        // The table needs nothing of the open race, which may be a recording.
        if (talks.showsPage() || (viewState.tool() == Tool.ISOLATION ? !isolation.applies() : !canUseTools())) {
            viewState.closeTool();
        }
        judge.tick();
        explorer.tick();
        shown = header;
        shownWasLive |= player.run().race != null;
    }

    /** A recording has no server, a round needs its people, and in a challenge about the order of steps the tools would give away the answer. */
    public boolean canUseTools() {
        return !player.isRecording()
                && !player.isScheduledByHand()
                && !player.scenario().isRound();
    }

    /** Whether a slide, a figure or the invitation stands in place of the panes. */
    public boolean showsPage() {
        return talks.showsPage() || room.isInviting();
    }

    public Optional<Page> page() {
        return room.invitation(preferences.theme()).or(() -> talks.page(preferences.theme()));
    }

    /** The forward key. A tool that fills the window has its steps first. */
    public void forward() {
        notices.dismissRemark();
        if (toolFillsWindow()) {
            boolean more = viewState.tool() == Tool.LAB
                    ? lab.forward()
                    : viewState.tool() == Tool.COMPARE && compare.forward();
            if (!more) {
                viewState.closeTool();
            }
        } else if (!programs.forward()) {
            clicker.forward();
        }
    }

    /** The back key. */
    public void back() {
        if (toolFillsWindow()) {
            viewState.closeTool();
        } else {
            clicker.back();
        }
    }

    /** Opens a talk, a lesson, a scenario file or a recording. */
    public void open(String source) {
        talkEditor.leave(() -> talkFiles.open(source, () -> {
            viewState.showStartScreen(false);
            talkEditor.setShown(true);
        }));
    }

    public void continueHere() {
        if (continueFromHere.isPossible()) {
            continueFromHere.start(
                    () -> manual.become(manual.you().isEmpty() ? manual.names().get(0) : manual.you()));
        } else if (player.isRecording()) {
            notices.remark("A recording has no server to continue on.");
        } else if (player.scenario().isRound()) {
            notices.remark("What people did cannot be run again. R starts the round afresh.");
        }
    }

    public View view(double reserved) {
        String seat = player.run().history.venue().has(viewState.seat()) ? viewState.seat() : "";
        return new View(
                preferences.theme(),
                player.run().isLive(),
                seat,
                viewState.fan(),
                manual.you(),
                viewState.mapCamera(),
                viewState.timelineCamera(),
                viewState.showsHeat(),
                reserved,
                explorer.hasFailedCheck(),
                preferences.reducedMotion());
    }

    /** What the user has open under the stage, apart from a tool; null for nothing. */
    public @Nullable Detail chosenDetail() {
        if (viewState.showsSeatDetail() && player.run().history.venue().has(viewState.seat())) {
            return Detail.SEAT;
        }
        Detail chosen = viewState.detail();
        return chosen == Detail.NONE ? null : chosen == Detail.STORY && !followsFans() ? Detail.CHARTS : chosen;
    }

    /** Whether the lower pane is about particular fans, and not about a crowd. */
    public boolean followsFans() {
        return !player.run().history.hasCrowd()
                || !manual.you().isEmpty()
                || !viewState.fan().isEmpty();
    }

    public void swapStoryAndCards() {
        viewState.toggleDetail(viewState.detail() == Detail.CARDS ? Detail.STORY : Detail.CARDS);
    }

    /** A click or Enter on a seat: buys it if the user is playing a fan, and otherwise shows its details. */
    public void choose(String seat) {
        if (manual.you().isEmpty() || player.isScheduledByHand()) {
            viewState.inspect(seat);
        } else {
            viewState.selectSeat(seat);
            manual.pick(seat);
        }
    }

    @Override
    public void close() {
        tasks.store(() -> preferences.save(home.resolve("settings.json")));
        explorer.cancel();
        compare.cancel();
        lab.cancel();
        isolation.cancel();
        talks.close();
        room.close();
        programs.close();
        player.close();
        tasks.close();
    }
}
