package seatrace.scenario;

import java.util.List;

/** What one line of a script does. */
public sealed interface Action {
    /** A step is a unit of a race's order. Other lines run along with the step before them. */
    default boolean isStep() {
        return this instanceof Sql || this instanceof Sleep || this instanceof Await || this instanceof Prompt;
    }

    /** One or more statements, joined by {@code \;}. */
    record Sql(List<BoundSql> statements) implements Action {}

    /** {@code length} is a duration, or a colon and the variable that holds one. */
    record Sleep(String length, String doing) implements Action {}

    record Await(String what) implements Action {}

    /** Where a fan who has no script stands between the statements that a person types. */
    record Prompt() implements Action {}

    record IfNone(Action then) implements Action {}

    record GiveUp() implements Action {}

    record Retry() implements Action {}

    record Mark(String label) implements Action {}

    record Goto(String label) implements Action {}

    record OnError(String code, String label) implements Action {}

    record Effect(String name) implements Action {}

    record On(String connection) implements Action {}

    record Release(String connection) implements Action {}
}
