package seatrace.app.play;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import seatrace.app.store.Preferences;
import seatrace.race.Race;
import seatrace.scenario.Scenario;
import seatrace.trace.Event;
import seatrace.trace.Header;
import seatrace.trace.Trace;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** One run in the window, live or replayed: its race, its history and its cursor. A reset makes a new one. */
public final class Run {
    public enum Phase {
        /** The server or the schema is on its way. */
        PREPARING,
        /** A crowd waits to be started. */
        READY,
        DIRECTED,
        FINISHED,
        BY_HAND,
        REPLAY,
        FAILED
    }

    /** Something done by hand when the race had {@code beats} beats, kept so that it can be done again. */
    record Move(int beats, Consumer<Race> action) {}

    public final History history;
    public final Playhead playhead;
    public final @Nullable Race race;
    final List<Move> moves = new ArrayList<>();
    public Phase phase;
    /** The last step that the director took. */
    int directedSteps;

    public boolean paused;
    /** The server for lack of which a lesson is being replayed, or empty. */
    public String missingProgram = "";

    Run(History history, @Nullable Race race, Phase phase, Supplier<Preferences.Playback> playback) {
        this.history = history;
        this.race = race;
        this.phase = phase;
        playhead = new Playhead(history, playback);
    }

    /** The empty house, to look at until the server is ready. */
    static History emptyVenue(Scenario scenario) {
        Scenario.Story story = scenario.story();
        Trace trace = new Trace(Header.of(story.title(), scenario.venue()));
        trace.append(
                0, 0, new Event.Beat(Event.Beat.Kind.OPENING, story.intro().isEmpty() ? story.title() : story.intro()));
        return new History(trace);
    }

    public boolean isLive() {
        return race != null && phase != Phase.FAILED;
    }

    public boolean isCrowdRunning() {
        return phase == Phase.DIRECTED && history.axis().inSeconds();
    }

    void tick(double seconds) {
        history.catchUp();
        playhead.tick(seconds, edge(), phase == Phase.DIRECTED, isLive());
    }

    /** The present while time itself is changing the picture; otherwise the last event, so that an idle race stands still. */
    private long edge() {
        Moment last = history.last();
        boolean ticking = last.clockSpeed() > 0 && last.hasHolds();
        return race != null
                        && isLive()
                        && ((isCrowdRunning() && !paused)
                                || ticking
                                || last.graph().hasCycle())
                ? Math.max(history.end(), race.now())
                : history.end();
    }

    void pauseRace(boolean pause) {
        if (race != null && paused != pause) {
            paused = pause;
            race.pause(pause);
        }
    }
}
