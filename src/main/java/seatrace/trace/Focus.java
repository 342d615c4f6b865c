package seatrace.trace;

/** The pane that a scenario's order has enlarged, or all of them. */
public enum Focus {
    ALL,
    MAP,
    /** The map, coloured by waits and retries. */
    HEAT,
    STORY,
    ORDER,
    GRAPH,
    LOCKS,
    TIMELINE,
    CARDS,
    CHARTS,
    VERDICT
}
