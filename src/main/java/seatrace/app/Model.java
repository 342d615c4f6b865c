package seatrace.app;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import seatrace.app.play.ContinueFromHere;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.play.Run;
import seatrace.app.play.Transport;
import seatrace.app.store.Drafts;
import seatrace.app.store.Preferences;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Experiment;
import seatrace.app.tasks.Notices;
import seatrace.app.tools.ChallengeJudge;
import seatrace.app.tools.CompareModel;
import seatrace.app.tools.EditorModel;
import seatrace.app.tools.ExplorerModel;
import seatrace.app.tools.LabModel;
import seatrace.draw.pane.View;
import seatrace.draw.slide.Layout;
import seatrace.draw.slide.Panel;
import seatrace.engine.Servers;
import seatrace.io.WholeFile;
import seatrace.trace.Header;
import seatrace.trace.history.Count;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.History;

/** The window's state, all of it testable without a window. Controllers get their parts from here. */
public final class Model implements AutoCloseable {
    public final Preferences preferences;
    public final Notices notices = new Notices();
    public final ViewState focus = new ViewState();
    public final BackgroundTasks backstage;
    public final LessonPlayer session;
    public final Transport transport;
    public final ContinueFromHere handover;
    public final ManualPlay hand;

    public final ChallengeJudge contest;
    public final ExplorerModel exploring;
    public final EditorModel editing;
    public final CompareModel comparing;
    public final LabModel sweeping;
    private final Path home;
    private Header shown;
    private boolean shownWasLive;

    /** {@code home} is the folder for settings, progress and drafts. */
    public Model(Servers.Settings settings, Executor uiThread, Path home) {
        this.home = home;
        preferences = Preferences.load(home.resolve("settings.json"));
        backstage = new BackgroundTasks(
                preferences.serverFolder.isBlank() ? settings : settings.alsoIn(preferences.serverFolder),
                uiThread,
                notices);
        session = new LessonPlayer(backstage, notices, this::playback);
        transport = new Transport(session, backstage, notices);
        handover = new ContinueFromHere(session, backstage, notices);
        hand = new ManualPlay(session, handover, backstage, notices);
        contest = new ChallengeJudge(session, backstage, notices, home.resolve("progress.json"));
        exploring = new ExplorerModel(session, backstage, contest, notices);
        editing = new EditorModel(session, backstage, new Drafts(home.resolve("drafts"), backstage));
        comparing = new CompareModel(session, new Experiment(backstage, notices), notices);
        sweeping = new LabModel(new Experiment(backstage, notices));
        shown = session.take().history.header();
    }

    /** Before a room, a deadlock between named fans always stays until the presenter moves on. */
    private Preferences.Playback playback() {
        Set<Highlight.Kind> stopAt = new HashSet<>(preferences.stopAt);
        if (focus.presenting && !session.take().history.axis().inSeconds()) {
            stopAt.add(Highlight.Kind.DEADLOCK);
        }
        return new Preferences.Playback(stopAt, preferences.reducedMotion);
    }

    /** Whether a tool has the whole board. */
    public boolean showsSheet() {
        return focus.tool != null && focus.tool.fillsBoard();
    }

    @SuppressWarnings("ReferenceEquality")
    public // Each race has a header of its own.
    void tick(double seconds) {
        session.tick(seconds);
        notices.tick(seconds);
        Header header = session.take().history.header();
        if (!header.title().equals(shown.title()) || !header.venueName().equals(shown.venueName())) {
            focus.startOver();
            focus.tool = contest.isRepair()
                    ? Tool.EDITOR
                    : session.lesson().lab() ? Tool.LAB : showsSheet() ? null : focus.tool;
        } else if (header != shown && shownWasLive && showsSheet()) {
            focus.tool = null;
        }
        comparing.tick(seconds);
        focus.tool = canUseTools() ? focus.tool : null;
        contest.tick();
        exploring.tick();
        shown = header;
        shownWasLive |= session.take().race != null;
    }

    /** A recording has no server, and where the order is the puzzle the tools would give it away. */
    public boolean canUseTools() {
        return !session.isRecording() && !session.isScheduledByHand();
    }

    public void saveText(Path file, String text) {
        save(file, target -> WholeFile.writeText(target, text));
    }

    /** {@code write} runs off the JavaFX thread. */
    public void save(Path file, Consumer<Path> write) {
        backstage.onNewThread(
                () -> {
                    write.accept(file);
                    return file;
                },
                saved -> notices.remark("Saved " + saved));
    }

    /** A clicker's forward. With the fans in your hands and nothing newer to show, it is your fan's next step. */
    public void forward() {
        notices.dismissRemark();
        if (showsSheet()) {
            boolean more = focus.tool == Tool.LAB ? sweeping.forward() : comparing.forward();
            focus.tool = more ? focus.tool : null;
        } else if (session.take().phase == Run.Phase.BY_HAND
                && session.take().playhead.isOnLastStep()
                && session.moment().count(Count.FANS_BUSY) > 0) {
            Predicate<String> canStep = name -> session.moment()
                    .fan(name)
                    .filter(fan -> fan.phase() == FanState.Phase.READY || fan.phase() == FanState.Phase.PARKED)
                    .isPresent();
            Stream.concat(Stream.of(hand.you()), hand.names().stream())
                    .filter(canStep)
                    .findFirst()
                    .ifPresent(name -> {
                        hand.become(name);
                        hand.advance();
                    });
        } else {
            transport.forward();
        }
    }

    public void takeOver() {
        if (handover.isPossible()) {
            handover.continueFromHere(
                    () -> hand.become(hand.you().isEmpty() ? hand.names().get(0) : hand.you()));
        } else if (session.isRecording()) {
            notices.remark("A recording has no server to continue on.");
        }
    }

    public View view(double reserved) {
        String seat = session.take().history.venue().has(focus.seat) ? focus.seat : "";
        return new View(
                preferences.theme,
                session.take().isLive(),
                seat,
                focus.fan,
                hand.you(),
                focus.map,
                focus.timeline,
                focus.heat,
                reserved);
    }

    /** The pane under the map. */
    public Panel lowerPane() {
        History history = session.take().history;
        if (focus.seatDetail && history.venue().has(focus.seat)) {
            return Panel.SEAT;
        }
        if (history.header().crowd() == 0 || !hand.you().isEmpty() || !focus.fan.isEmpty()) {
            return Panel.CARDS;
        }
        return requireNonNullElse(focus.lower, Layout.lowerPane(history.header()));
    }

    /** A click or Enter on a seat: a fan buys it, a spectator looks at it. */
    public void choose(String seat) {
        if (hand.you().isEmpty() || session.isScheduledByHand()) {
            focus.inspect(seat);
        } else {
            focus.clearSelection();
            focus.seat = seat;
            hand.pick(seat);
        }
    }

    @Override
    public void close() {
        backstage.store(() -> preferences.save(home.resolve("settings.json")));
        exploring.cancel();
        comparing.experiment.cancel();
        sweeping.experiment.cancel();
        session.close();
        backstage.close();
    }
}
