package seatrace.ui.tools;

import javafx.scene.Parent;

/** A tool's controls. They are built when first opened, to keep the launch quick. */
public interface ToolController {
    Parent load();

    /** Called every frame while the tool is open. {@code scale} is pixels per drawing unit. */
    void refresh(double scale);
}
