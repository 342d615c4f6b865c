package seatrace.app.play;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import seatrace.app.tasks.Notices;
import seatrace.trace.history.Moment;

/** A what-if that began in the middle of a lesson, and the way back to where it began. */
public final class Detour {
    /** {@code run} is null if the race had not come to its end, and so must run again. */
    private record Origin(@Nullable Run run, int step, long time) {}

    private final LessonPlayer player;
    private final Transport transport;
    private final Notices notices;
    private final List<Runnable> listeners = new ArrayList<>();
    private @Nullable Origin origin;
    private @Nullable Run whatIf;

    /** A race that is running again, and the step that it is to stop on. */
    private @Nullable Run returning;

    private int wantedStep;

    public Detour(LessonPlayer player, Transport transport, Notices notices) {
        this.player = player;
        this.transport = transport;
        this.notices = notices;
    }

    /** Called just before the race is run again by hand. A what-if of a what-if goes back to the same place. */
    void leave() {
        Run run = player.run();
        if (!isTaken()) {
            boolean directed = !run.wasPlayedByHand() && !player.isScheduledByHand() && !player.isFreePlay();
            Moment moment = player.moment();
            long time = run.history.axis().inSeconds()
                    ? moment.time()
                    : run.history.beats().time(moment.step());
            origin = directed ? new Origin(run.isComplete() ? run.keep() : null, moment.step(), time) : null;
        }
    }

    /** The run that is showing is the what-if, or stands in for it while it is set up. */
    void goOn() {
        whatIf = player.run();
    }

    public boolean isTaken() {
        return origin != null && player.run() == whatIf;
    }

    /** As in "step 3". */
    public String beginning() {
        return origin == null || origin.step() == 0 ? "the start" : "step " + origin.step();
    }

    void whenOver(Runnable listener) {
        listeners.add(listener);
    }

    /** Shows the lesson as it was when the what-if began. It does nothing if there is no what-if. */
    public void turnBack() {
        Origin from = origin;
        if (from == null || !isTaken()) {
            return;
        }
        origin = null;
        notices.dismiss();
        listeners.forEach(Runnable::run);
        if (from.run() != null) {
            player.showKept(from.run());
            player.run().playhead.seek(from.time());
        } else {
            player.reset();
            player.whenReady(() -> {
                returning = player.run();
                wantedStep = from.step();
                if (wantedStep > 0 && transport.canStart()) {
                    transport.forward();
                }
            });
        }
    }

    public void tick() {
        Run run = player.run();
        if (run != returning) {
            returning = null;
        } else if (run.history.beats().size() > wantedStep) {
            run.playhead.seek(run.history.beats().time(wantedStep));
            returning = null;
        }
    }
}
