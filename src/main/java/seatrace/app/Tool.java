package seatrace.app;

import javafx.scene.Parent;

/** What can open in the place of the fans' cards, or of all panes. */
public enum Tool {
    EDITOR("Edit SQL"),
    CONSOLE("Type SQL"),
    EXPLORER("Explore"),
    COMPARE("Compare"),
    LAB("Lab");

    /** A tool's controls. They are built when first opened, to keep the launch quick. */
    public interface Controller {
        Parent load();

        /** Once a pulse while the tool is open. {@code scale} is pixels to a unit of a drawing. */
        void refresh(double scale);
    }

    public final String label;

    Tool(String label) {
        this.label = label;
    }

    boolean fillsWindow() {
        return this == COMPARE || this == LAB;
    }
}
