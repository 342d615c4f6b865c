package seatrace.ui.talk;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import seatrace.app.talk.PartForm;
import seatrace.scenario.files.PartKind;

/** The fields of one part's form. */
final class PartFields extends VBox {
    private final PartForm form;
    private final ToggleGroup oneOf = new ToggleGroup();
    private final List<TextInputControl> fields = new ArrayList<>();

    PartFields(PartForm form, TalkActions actions) {
        this.form = form;
        getStyleClass().add("talk-column");
        if (form.choices().size() > 1) {
            getChildren().add(label("What it shows"));
            form.choices().forEach(choice -> getChildren().add(box(choice)));
        }
        for (PartKind.Wording wording : form.wordings()) {
            TextInputControl field = field(wording);
            Label label = label(wording.label());
            label.setLabelFor(field);
            fields.add(field);
            getChildren().addAll(label, field);
            if (form.kind() == PartKind.SLIDE && wording.key().equals("text")) {
                getChildren().add(pictureButton(field, actions));
            }
        }
    }

    /** A slide's title is selected, so that typing replaces "New slide". */
    void focusFirst() {
        fields.get(0).requestFocus();
        fields.get(0).end();
        if (fields.get(0) instanceof TextField title) {
            title.selectAll();
        }
    }

    private static Button pictureButton(TextInputControl text, TalkActions actions) {
        Button button = new Button("Picture…");
        button.setId("addPicture");
        button.setAccessibleHelp("Copies a PNG or JPEG beside the talk, and adds it to the text");
        button.setOnAction(event -> actions.addPicture(markdown -> {
            text.setText((text.getText().stripTrailing() + "\n\n" + markdown).strip());
            text.requestFocus();
            text.end();
        }));
        return button;
    }

    private static Label label(String text) {
        Label label = new Label(text);
        label.getStyleClass().add("field-name");
        return label;
    }

    private ButtonBase box(PartForm.Choice choice) {
        ButtonBase button;
        if (form.takesOneChoice()) {
            RadioButton radio = new RadioButton(choice.label());
            radio.setToggleGroup(oneOf);
            radio.setSelected(form.isTicked(choice.id()));
            radio.selectedProperty().addListener((value, before, on) -> form.tick(choice.id(), on));
            button = radio;
        } else {
            CheckBox box = new CheckBox(choice.label());
            box.setSelected(form.isTicked(choice.id()));
            box.selectedProperty().addListener((value, before, on) -> form.tick(choice.id(), on));
            button = box;
        }
        button.setMnemonicParsing(false);
        button.setWrapText(true);
        return button;
    }

    private TextInputControl field(PartKind.Wording wording) {
        TextInputControl field = wording.lines() == 1 ? new TextField() : area(wording.lines());
        field.setId("part-" + wording.key());
        field.setText(form.text(wording.key()));
        // JavaFX drops tabs and line breaks from a one-line field, so only what is then typed counts as a change.
        field.textProperty().addListener((value, before, text) -> form.type(wording.key(), text));
        return field;
    }

    private TextArea area(int lines) {
        TextArea area = new TextArea();
        area.setWrapText(true);
        area.setPrefRowCount(lines);
        // A form is filled in with Tab, which a text area would type.
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isShiftDown() && !event.isControlDown()) {
                event.consume();
                area.fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
            }
        });
        return area;
    }
}
