package seatrace.ui.bars;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import seatrace.app.programs.ProgramsModel;
import seatrace.app.tasks.Notices;
import seatrace.engine.proxy.Proxy;
import seatrace.io.WholeFile;
import seatrace.io.Words;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.Views;

/** The address for programs, and a button for each statement that is held. */
public final class ProgramsBar extends VBox {
    private static final int MOST_BUTTONS = 4;

    private final ProgramsModel model;
    private final TextField url = new TextField();
    private final CheckBox hold = new CheckBox("Hold statements");
    private final HBox waiting = new HBox();
    private List<ProgramsModel.Held> shown = List.of();

    public ProgramsBar(ProgramsModel model, Notices notices, FileActions files) {
        this.model = model;
        getStyleClass().add("programs-bar");
        url.setId("program-url");
        url.setEditable(false);
        url.setAccessibleText("The URL for programs");
        HBox.setHgrow(url, Priority.ALWAYS);
        hold.setId("hold");
        hold.setOnAction(event -> model.setHolding(hold.isSelected()));
        Button save = new Button("Save as a scenario…");
        save.setId("save-session");
        save.setOnAction(event -> {
            Supplier<String> yaml = model.asScenario();
            files.save("session", ".yaml", file -> WholeFile.writeText(file, yaml.get()));
        });
        HBox addresses = new HBox(
                url,
                copier("URL", Proxy.Address::url, notices),
                copier("JDBC URL", Proxy.Address::jdbc, notices),
                copier("psql command", Proxy.Address::psql, notices),
                hold,
                save);
        getChildren().addAll(addresses, waiting);
    }

    private Button copier(String what, Function<Proxy.Address, String> text, Notices notices) {
        Button button = new Button("Copy " + what);
        button.setOnAction(event -> model.address().ifPresent(address -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text.apply(address)));
            notices.remark("The " + what + " is on the clipboard.");
        }));
        return button;
    }

    public void refresh() {
        Views.show(this, model.address().isPresent());
        String address = model.address().map(Proxy.Address::url).orElse("");
        if (!url.getText().equals(address)) {
            url.setText(address);
        }
        hold.setSelected(model.isHolding());
        Views.show(waiting, model.isHolding());
        // By name, so that no button moves under the pointer when another is pressed.
        List<ProgramsModel.Held> held = model.held().stream()
                .limit(MOST_BUTTONS)
                .sorted(Comparator.comparing(ProgramsModel.Held::fan))
                .toList();
        if (!held.equals(shown)) {
            shown = held;
            waiting.getChildren().setAll(held.stream().map(this::releaser).toList());
        }
    }

    private Button releaser(ProgramsModel.Held held) {
        Button button = new Button("Release " + held.fan() + ":  " + Words.cut(held.sql(), 200));
        button.setMnemonicParsing(false);
        button.getStyleClass().addAll("primary", "release");
        button.prefWidthProperty()
                .bind(widthProperty().divide(Math.max(2, shown.size())).subtract(16));
        button.setOnAction(event -> model.release(held.fan()));
        return button;
    }
}
