package seatrace.app.talk;

import java.util.Locale;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.Run;
import seatrace.draw.figures.Poster;
import seatrace.draw.paint.Theme;
import seatrace.draw.slide.Slide;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;
import seatrace.trace.Event;
import seatrace.trace.Series;

/** What the speaker view shows: the notes, the next step, and the time used. */
public final class SpeakerModel {
    /** {@code picture} is null where the step has not happened yet. */
    public record Next(String words, @Nullable Page picture) {}

    private final LessonPlayer player;
    private final TalkPlayer talks;
    private final LongSupplier nanoTime;
    private boolean open;
    private long nanosUsed;
    private long lastTick;

    public SpeakerModel(LessonPlayer player, TalkPlayer talks, LongSupplier nanoTime) {
        this.player = player;
        this.talks = talks;
        this.nanoTime = nanoTime;
        lastTick = nanoTime.getAsLong();
    }

    public boolean isOpen() {
        return open;
    }

    public void setOpen(boolean open) {
        this.open = open;
    }

    /** The clock starts with the first presenting, and then runs on, since a speaker may leave to edit a script. */
    public void tick(boolean presenting) {
        long now = nanoTime.getAsLong();
        if (presenting || nanosUsed > 0) {
            nanosUsed += now - lastTick;
        }
        lastTick = now;
    }

    public void restartClock() {
        nanosUsed = 0;
    }

    /** As in "12:05". */
    public String timeUsed() {
        long seconds = nanosUsed / 1_000_000_000;
        return String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    }

    public String place() {
        return talks.segment()
                .map(segment -> "Part " + (talks.part() + 1) + " of "
                        + talks.followed().parts().size() + " · " + segment.title())
                .orElse(player.run().history.header().title());
    }

    public String notes() {
        return talks.part() < 0
                ? ""
                : talks.followed().parts().get(talks.part()).notes();
    }

    /** The caption that the room sees. */
    public String now() {
        if (talks.cursor().isPresent()) {
            return talks.sidesAt(talks.cursor().get().position(), Theme.LIGHT)
                    .map(poster -> poster.figure().describe())
                    .orElse("");
        }
        return talks.showsPage() ? "" : player.moment().beat().caption();
    }

    public Next next(Theme theme) {
        Optional<Poster> sides = talks.cursor()
                .filter(cursor -> !cursor.isAtEnd())
                .flatMap(cursor -> talks.sidesAt(cursor.next(), theme));
        if (sides.isPresent()) {
            return new Next(sides.get().figure().describe(), Page.of(sides.get()));
        }
        Run run = player.run();
        if (!talks.showsPage()) {
            if (run.phase() == Run.Phase.PREPARING) {
                return new Next(player.progress(), null);
            }
            Series<Event.Beat> beats = run.history.beats();
            int next = beats.countAt(player.moment().time());
            if (next < beats.size()) {
                Slide slide = Slide.of(run.history.at(beats.time(next)), theme, null);
                return new Next(
                        beats.get(next).caption(),
                        new Page(slide, beats.get(next).caption()));
            }
            if (!run.isComplete() && run.isLive()) {
                return new Next(unknownStep(run), null);
            }
        }
        return talks.beside(1)
                .map(segment -> new Next(
                        segment.title(), segment instanceof Segment.PlainSlide slide ? talks.page(slide, theme) : null))
                .orElse(new Next("This is the end.", null));
    }

    private String unknownStep(Run run) {
        Scenario scenario = player.scenario();
        if (run.phase() == Run.Phase.READY) {
            return scenario.story().question().isEmpty()
                    ? "The crowd starts."
                    : scenario.story().question();
        }
        return run.phase() == Run.Phase.BY_HAND ? "A fan's next statement." : "The server has yet to decide it.";
    }
}
