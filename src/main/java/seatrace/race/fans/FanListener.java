package seatrace.race.fans;

import java.util.Optional;
import java.util.function.Function;
import seatrace.scenario.FanPlan;
import seatrace.scenario.script.Script;
import seatrace.trace.Ending;
import seatrace.trace.Event;

/** Hears what narrated fans do, on the thread that runs each. */
public interface FanListener {
    /** A line of a fan's script. {@code variables} gives their texts, and only during the call. */
    record Step(FanPlan fan, Script.Line line, Function<String, Optional<String>> variables) {}

    /** For fans who are not narrated. */
    FanListener NONE = new FanListener() {};

    default void started(Step step) {}

    default void finished(Step step, Event.StepFinished result, boolean inFailedTransaction) {}

    default void failed(Step step, Event.StepFailed error) {}

    default void retried(String fan) {}

    default void ended(String fan, Ending ending, String detail, boolean wasInTransaction) {}
}
