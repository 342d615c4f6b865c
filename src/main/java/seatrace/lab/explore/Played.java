package seatrace.lab.explore;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import seatrace.race.Outcome;
import seatrace.race.Trial;
import seatrace.scenario.Cue;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Moment;

/** A trial that has run to its end, before it is judged. */
record Played(
        List<ServerRun.Step> steps,
        Outcome outcome,
        Moment end,
        List<Trial.TableContents> tables,
        Set<String> committers) {
    /** How a fan's script ended, and the error that ended it if one did. */
    record FanEnd(String fan, Ending ending, String detail, Event.@Nullable StepFailed error) {
        /** Equal for endings that are alike. */
        String words() {
            return error != null
                    ? "ends on " + error.code()
                    : ending == Ending.DONE
                            ? "runs to the end"
                            : ending == Ending.GAVE_UP ? "gives up" : "ends as “" + ending.words() + "”";
        }

        /** With the server's words. */
        String fully() {
            return fan
                    + (error == null || ending == Ending.FAILED
                            ? ": " + detail
                            : " runs out of retries on " + error.code() + ": " + error.message());
        }
    }

    List<FanEnd> endings() {
        return end.namedFans().stream()
                .map(fan -> {
                    List<FanState> states = end.history().fan(fan).upTo(end.time());
                    Event.FanEnded ended =
                            (Event.FanEnded) states.get(states.size() - 1).cause();
                    Event lastResult = states.stream()
                            .map(FanState::cause)
                            .filter(event -> event instanceof Event.StepFailed || event instanceof Event.StepFinished)
                            .reduce((earlier, later) -> later)
                            .orElse(ended);
                    boolean byError = ended.ending() == Ending.FAILED
                            || ended.ending() == Ending.UNKNOWN
                            || ended.ending() == Ending.OUT_OF_RETRIES;
                    return new FanEnd(
                            fan,
                            ended.ending(),
                            ended.detail(),
                            byError && lastResult instanceof Event.StepFailed failed ? failed : null);
                })
                .toList();
    }

    boolean movesClock() {
        return steps.stream().anyMatch(step -> step.move() instanceof Cue.MoveClock);
    }
}
