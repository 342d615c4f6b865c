package seatrace.draw.paint;

/** The {@link Painter#keyed keys} of what only dresses a pane. A bare figure is drawn without it. */
public enum Trim {
    CARD,
    TITLE
}
