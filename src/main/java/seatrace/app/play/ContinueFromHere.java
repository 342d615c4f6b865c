package seatrace.app.play;

import java.util.List;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.race.Director;
import seatrace.trace.history.Moment;

/** "Continue from here": runs the race again on the server up to the cursor, and hands the fans over. */
public final class ContinueFromHere {
    private final LessonPlayer session;
    private final BackgroundTasks backstage;
    private final Notices notices;

    public ContinueFromHere(LessonPlayer session, BackgroundTasks backstage, Notices notices) {
        this.session = session;
        this.backstage = backstage;
        this.notices = notices;
    }

    public boolean isPossible() {
        Run take = session.take();
        return take.isLive() && (!take.playhead.isOnLastStep() || isCastDirected());
    }

    /** Whether the server is ahead of the cursor by the director's doing, so that a fan cannot simply act. */
    public boolean isNeededToAct() {
        Run take = session.take();
        return isCastDirected()
                || (take.phase == Run.Phase.FINISHED
                        && !take.history.axis().inSeconds()
                        && take.moves.isEmpty()
                        && !take.playhead.isOnLastStep());
    }

    private boolean isCastDirected() {
        return session.take().phase == Run.Phase.DIRECTED && session.scenario().crowd() == null;
    }

    public void continueFromHere(Runnable then) {
        Run before = session.take();
        Moment wanted = session.moment();
        int step = wanted.step();
        boolean crowd = wanted.crowd() > 0;
        long elapsed = before.history.axis().elapsed(wanted.time());
        int directed = crowd ? step : session.scenario().crowd() != null ? 0 : Math.min(step, before.directedSteps);
        List<Run.Move> moves = crowd
                ? List.of()
                : before.moves.stream().filter(move -> move.beats() <= step).toList();
        session.prepare(race -> {
            Run take = session.newTake(race, Run.Phase.DIRECTED);
            take.playhead.follow();
            Director director = new Director(race);
            backstage.onNewThread(
                    () -> {
                        director.playUntil(now -> crowd ? now.crowd() > 0 : now.step() >= directed);
                        if (crowd) {
                            director.awaitCrowd(elapsed);
                            race.pause(true);
                        }
                        for (int i = 0; i < moves.size(); i++) {
                            moves.get(i).action().accept(race);
                            director.awaitBeats(
                                    i + 1 < moves.size() ? moves.get(i + 1).beats() : step + 1);
                        }
                        return race.now();
                    },
                    arrived -> {
                        if (session.take() != take) {
                            return;
                        }
                        take.history.catchUp();
                        take.moves.addAll(moves);
                        take.directedSteps = directed;
                        take.paused = crowd;
                        take.playhead.follow();
                        take.phase = session.scenario().crowd() == null ? Run.Phase.BY_HAND : Run.Phase.READY;
                        if (crowd) {
                            session.direct(director);
                        }
                        report(step, take.history.at(arrived).standsLike(wanted));
                        then.run();
                    });
        });
    }

    private void report(int step, boolean same) {
        if (!same) {
            notices.warn(
                    "The re-run differed: the server decided otherwise this time. This is where the race stands now.");
        } else if (step > 0) {
            notices.remark(
                    "Run again on the server up to step " + step + ", with the same result. The fans are yours.");
        }
    }
}
