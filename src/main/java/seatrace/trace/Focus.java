package seatrace.trace;

/** The pane that a scenario's order has enlarged, or all of them. */
public enum Focus {
    ALL,
    MAP,
    STORY,
    ORDER,
    GRAPH,
    LOCKS,
    TIMELINE,
    CARDS,
    CHARTS,
    VERDICT
}
