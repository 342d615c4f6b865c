package seatrace.app.play;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.race.Director;
import seatrace.race.Race;
import seatrace.scenario.Lesson;
import seatrace.scenario.files.Library;
import seatrace.trace.history.Count;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.Moment;

/** What the transport's buttons and a clicker's keys do. */
public final class Transport {
    private final LessonPlayer session;
    private final BackgroundTasks backstage;
    private final Notices notices;

    public Transport(LessonPlayer session, BackgroundTasks backstage, Notices notices) {
        this.session = session;
        this.backstage = backstage;
        this.notices = notices;
    }

    /** Whether Play would start a crowd. */
    public boolean canStart() {
        Run.Phase phase = session.take().phase;
        return phase == Run.Phase.READY
                || (phase == Run.Phase.PREPARING && session.scenario().crowd() != null);
    }

    public boolean isPlaying() {
        Run take = session.take();
        Playhead.Motion motion = take.playhead.motion();
        return motion == Playhead.Motion.PLAYING
                || (motion == Playhead.Motion.FOLLOWING && take.isCrowdRunning() && !take.paused)
                || (motion == Playhead.Motion.STEPPING && take.history.axis().inSeconds());
    }

    public void playOrPause() {
        session.whenReady(() -> {
            Run take = session.take();
            if (isPlaying()) {
                take.pauseRace(take.isCrowdRunning());
                take.playhead.pause();
                return;
            }
            boolean started = startCrowd();
            if (started && session.speed() == 1) {
                take.playhead.follow();
                return;
            }
            if (!started && isAtEnd()) {
                take.playhead.seek(0);
            } else if (take.paused && take.race != null && isAtPause(take)) {
                take.playhead.follow();
                take.pauseRace(false);
                return;
            }
            take.pauseRace(false);
            take.playhead.play();
        });
    }

    /** Whether the cursor is where the race was paused, give or take the statements that were under way. */
    private static boolean isAtPause(Run take) {
        Moment moment = take.playhead.moment();
        return take.history.at(moment.time() + 200_000).clockSpeed() == 0;
    }

    private boolean startCrowd() {
        Run take = session.take();
        if (take.phase != Run.Phase.READY || take.race == null) {
            return false;
        }
        session.direct(new Director(take.race));
        return true;
    }

    /** Whether the cursor has shown all that there is, and all that a director will add. */
    public boolean isAtEnd() {
        Run take = session.take();
        return take.playhead.isOnLastStep()
                && !canStart()
                && take.phase != Run.Phase.DIRECTED
                && take.phase != Run.Phase.PREPARING;
    }

    /** The next step; after the last, the next variant and then the next lesson. */
    public void forward() {
        session.whenReady(() -> {
            if (isAtEnd()) {
                turnPage(1);
            } else {
                startCrowd();
                session.take().pauseRace(false);
                session.take().playhead.stepForward();
            }
        });
    }

    public void back() {
        Run take = session.take();
        if (take.phase == Run.Phase.PREPARING) {
            return;
        }
        if (session.moment().step() == 0 && take.playhead.motion() != Playhead.Motion.STEPPING) {
            turnPage(-1);
        } else {
            take.playhead.stepBack();
        }
    }

    /** What {@link #forward()} will do at the end, if anything. */
    public Optional<String> nextPage() {
        return session.variant().flatMap(variant -> {
            List<Lesson.Variant> variants = session.lesson().variants();
            return variants.indexOf(variant) + 1 < variants.size()
                    ? Optional.of("Next variant")
                    : neighbour(1).map(id -> "Next lesson");
        });
    }

    private void turnPage(int by) {
        session.variant().ifPresent(variant -> {
            List<Lesson.Variant> variants = session.lesson().variants();
            int index = variants.indexOf(variant) + by;
            if (index < 0 || index >= variants.size()) {
                neighbour(by).ifPresent(id -> session.open(id, by < 0));
            } else if (by < 0) {
                session.openAtTheEnd(session.lesson(), variants.get(index));
            } else {
                session.open(session.lesson(), variants.get(index));
            }
        });
    }

    private Optional<String> neighbour(int by) {
        List<String> ids = Library.lessonIds();
        int index = ids.indexOf(session.lesson().id());
        return index >= 0 && index + by >= 0 && index + by < ids.size()
                ? Optional.of(ids.get(index + by))
                : Optional.empty();
    }

    public void jump(Set<Highlight.Kind> kinds, String what) {
        if (!session.take().playhead.jump(kinds)) {
            notices.remark("There is no " + what + " after this point"
                    + (session.take().phase == Run.Phase.DIRECTED ? ", so far." : "."));
        }
    }

    public boolean canStop() {
        return session.take().isLive()
                && (session.take().isCrowdRunning()
                        || session.take().history.last().count(Count.FANS_BUSY) > 0);
    }

    public void stop() {
        Run take = session.take();
        Race race = take.race;
        if (race != null) {
            take.paused = false;
            take.playhead.follow();
            backstage.queued(race::stop);
        }
    }

    public void reset() {
        notices.dismiss();
        if (session.take().phase == Run.Phase.REPLAY) {
            session.take().playhead.seek(0);
        } else {
            session.reset();
        }
    }
}
