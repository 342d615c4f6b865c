package seatrace.ui.talk;

import java.io.File;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import seatrace.app.Model;
import seatrace.scenario.files.Talks;
import seatrace.ui.controls.FilePicker;

/** The ways to a talk or a lesson's file, which the menus, the start screen and the list of parts share. */
public final class TalkActions {
    private static final String YAML = ".yaml";

    private final Model model;
    private final FilePicker picker;

    public TalkActions(Model model, FilePicker picker) {
        this.model = model;
        this.picker = picker;
    }

    public void create() {
        model.talkEditor.leave(() -> picker.toSave("my-talk", YAML).ifPresent(file -> {
            model.talkEditor.create(file);
            model.talkEditor.setShown(true);
            model.viewState.showStartScreen(false);
        }));
    }

    /** Makes a change once the talk has a file: a new one if no talk is open, and a copy of one that ships. */
    void change(Runnable change) {
        if (!model.talkEditor.needsFile()) {
            change.run();
            return;
        }
        boolean open = model.talkFiles.current().isPresent();
        picker.toSave(open ? "my-" + model.talkFiles.source() : "my-talk", YAML).ifPresent(file -> {
            if (open) {
                model.talkEditor.copyTo(file);
            } else {
                model.talkEditor.create(file);
            }
            change.run();
        });
    }

    public void copyLesson() {
        picker.toSave("my-" + model.player.lesson().id(), YAML).ifPresent(model.lessonFiles::copyTo);
    }

    List<Button> shippedButtons() {
        return Talks.IDS.stream()
                .map(id -> {
                    Button button = new Button(Talks.label(id));
                    button.setMinWidth(Button.USE_PREF_SIZE);
                    button.setOnAction(event -> model.open(id));
                    return button;
                })
                .toList();
    }

    public MenuItem createItem() {
        return item("New talk…", this::create);
    }

    public List<MenuItem> shippedItems() {
        return Talks.IDS.stream()
                .map(id -> item(Talks.label(id), () -> model.open(id)))
                .toList();
    }

    /** The name comes first, since it is the end of a path that tells files apart. */
    public List<MenuItem> recentItems() {
        return model.preferences.recentFiles().stream()
                .map(File::new)
                .map(file -> item(file.getName() + "   in " + file.getParent(), () -> model.open(file.getPath())))
                .toList();
    }

    static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }
}
