package seatrace.draw.paint;

/** The scale of distances that all panes share, in layout units. A shape's own proportions stay with the shape. */
public final class Spacing {
    /** From a pane's edge to its content. */
    public static final double PANE_PADDING = 14;
    /** Between two panes or cards. */
    public static final double PANE_GAP = 8;
    /** The height of a pane's header. */
    public static final double HEADER = 36;
    /** From a pane's top to the middle of its title. */
    public static final double TITLE_LINE = 20;
    /** From the top of a table or chart to the middle of its heading. */
    public static final double HEADING_LINE = 8;

    // Steps, for the gaps and insets within a pane.
    public static final double TINY = 4;
    public static final double SMALL = 6;
    public static final double MEDIUM = 12;
    public static final double LARGE = 16;

    // From one line of text to the next.
    public static final double LINE_TIGHT = 15;
    public static final double LINE = 16;
    public static final double LINE_CODE = 17;
    public static final double LINE_LOOSE = 20;

    // Corner radii.
    public static final double RADIUS_PANE = 8;
    public static final double RADIUS_TILE = 6;
    public static final double RADIUS_HIGHLIGHT = 4;
    public static final double RADIUS_BAR = 3;

    private Spacing() {}
}
