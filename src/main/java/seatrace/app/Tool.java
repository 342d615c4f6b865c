package seatrace.app;

/** A tool that opens under the stage, or in place of all panes. */
public enum Tool {
    EDITOR("Edit SQL"),
    CONSOLE("Type SQL"),
    EXPLORER("Explore"),
    COMPARE("Compare"),
    LAB("Lab"),
    ISOLATION("Isolation table");

    public final String label;

    Tool(String label) {
        this.label = label;
    }

    boolean fillsWindow() {
        return this == COMPARE || this == LAB || this == ISOLATION;
    }
}
