package seatrace.ui.popups;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import org.jspecify.annotations.Nullable;
import seatrace.app.ViewState;
import seatrace.draw.slide.Panel;
import seatrace.export.Format;
import seatrace.export.Size;
import seatrace.trace.Header;
import seatrace.ui.controls.FileActions;

/** The panel that chooses what to export. */
public final class ExportController {
    private static final Map<Format, String> FORMATS = new EnumMap<>(Map.of(
            Format.PNG,
            "PNG picture",
            Format.SVG,
            "SVG drawing",
            Format.GIF,
            "Animated GIF",
            Format.PPTX,
            "PowerPoint deck"));

    private final Header header;
    private final ViewState viewState;
    private final FileActions files;
    private final Runnable close;

    @FXML
    private ComboBox<String> format;

    @FXML
    private ComboBox<String> pane;

    @FXML
    private ComboBox<Size> size;

    @FXML
    private CheckBox transparent;

    @FXML
    private CheckBox everyStep;

    @FXML
    private Button copy;

    public ExportController(Header header, ViewState viewState, FileActions files, Runnable close) {
        this.header = header;
        this.viewState = viewState;
        this.files = files;
        this.close = close;
    }

    @FXML
    void initialize() {
        pane.getItems().add("Whole view");
        Panel.ENLARGEABLE.forEach(panel -> pane.getItems().add(panel.title(header)));
        pane.getSelectionModel()
                .select(viewState.enlarged() == null ? 0 : Panel.ENLARGEABLE.indexOf(viewState.enlarged()) + 1);
        size.getItems().setAll(Size.HD, Size.FULL_HD, new Size(2560, 1440), Size.UHD);
        format.getItems().setAll(FORMATS.values());
        format.getSelectionModel().selectedIndexProperty().addListener((value, before, index) -> {
            boolean still = format() == Format.PNG || format() == Format.SVG;
            transparent.setDisable(!still);
            everyStep.setDisable(!still);
            copy.setDisable(format() != Format.PNG);
            size.setValue(format() == Format.GIF ? Size.HD : Size.FULL_HD);
        });
        format.getSelectionModel().select(0);
    }

    private Format format() {
        return List.copyOf(FORMATS.keySet()).get(format.getSelectionModel().getSelectedIndex());
    }

    private @Nullable Panel only() {
        int index = pane.getSelectionModel().getSelectedIndex();
        return index == 0 ? null : Panel.ENLARGEABLE.get(index - 1);
    }

    @FXML
    void save() {
        close.run();
        files.export(format(), only(), size.getValue(), transparent.isSelected(), everyStep.isSelected());
    }

    @FXML
    void copy() {
        close.run();
        files.copyPicture(only(), size.getValue(), transparent.isSelected());
    }
}
