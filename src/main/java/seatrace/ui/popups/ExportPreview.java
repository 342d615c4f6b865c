package seatrace.ui.popups;

import java.awt.image.BufferedImage;
import java.util.function.Supplier;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.ui.controls.Views;

/** Shows what will be exported. It paints in the background, one picture at a time, and skips those already out of date. */
final class ExportPreview {
    private final ImageView view = new ImageView();
    private final BackgroundTasks tasks;
    private @Nullable Supplier<BufferedImage> wanted;
    private boolean busy;

    ExportPreview(Pane frame, BackgroundTasks tasks) {
        this.tasks = tasks;
        view.setId("previewPicture");
        view.setAccessibleText("Preview of the export");
        view.setPreserveRatio(true);
        view.fitWidthProperty().bind(frame.widthProperty().subtract(2));
        view.fitHeightProperty().bind(frame.heightProperty().subtract(2));
        frame.getChildren().add(view);
    }

    void show(Supplier<BufferedImage> painting) {
        wanted = painting;
        if (!busy) {
            paintNext();
        }
    }

    private void paintNext() {
        Supplier<BufferedImage> painting = wanted;
        wanted = null;
        busy = painting != null;
        if (painting != null) {
            tasks.inParallel(
                    () -> Views.image(painting.get()),
                    image -> {
                        view.setImage(image);
                        paintNext();
                    },
                    failure -> {
                        // Saving fails in the same way, and says why.
                        view.setImage(null);
                        paintNext();
                    });
        }
    }
}
