package seatrace.ui.talk;

import java.io.File;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import seatrace.app.Navigation;
import seatrace.app.ViewState;
import seatrace.app.store.Preferences;
import seatrace.app.talk.LessonFiles;
import seatrace.app.talk.TalkEditor;
import seatrace.app.talk.TalkFiles;
import seatrace.scenario.files.Talks;
import seatrace.ui.controls.FilePicker;
import seatrace.ui.controls.Views;

/** The ways to a talk or a lesson's file, which the menus, the start screen and the list of parts share. */
public final class TalkActions {
    private static final String YAML = ".yaml";

    private final Navigation navigation;
    private final TalkEditor talkEditor;
    private final TalkFiles talkFiles;
    private final LessonFiles lessonFiles;
    private final ViewState viewState;
    private final Preferences preferences;
    private final FilePicker picker;

    public TalkActions(
            FilePicker picker,
            Navigation navigation,
            TalkEditor talkEditor,
            TalkFiles talkFiles,
            LessonFiles lessonFiles,
            ViewState viewState,
            Preferences preferences) {
        this.navigation = navigation;
        this.talkEditor = talkEditor;
        this.talkFiles = talkFiles;
        this.lessonFiles = lessonFiles;
        this.viewState = viewState;
        this.preferences = preferences;
        this.picker = picker;
    }

    public void create() {
        talkEditor.leave(() -> picker.toSave("my-talk", YAML).ifPresent(file -> {
            talkEditor.create(file);
            talkEditor.setShown(true);
            viewState.showStartScreen(false);
        }));
    }

    /** Makes a change once the talk has a file: a new one if no talk is open, and a copy of one that ships. */
    void change(Runnable change) {
        if (!talkEditor.needsFile()) {
            change.run();
            return;
        }
        boolean open = talkFiles.current().isPresent();
        picker.toSave(open ? "my-" + talkFiles.source() : "my-talk", YAML).ifPresent(file -> {
            if (open) {
                talkEditor.copyTo(file);
            } else {
                talkEditor.create(file);
            }
            change.run();
        });
    }

    /** Asks for a picture, and gives {@code then} the Markdown that shows it. Some systems' dialogs mind a name's case. */
    void addPicture(Consumer<String> then) {
        picker.toOpen("PNG and JPEG pictures", ".png", ".jpg", ".jpeg", ".PNG", ".JPG", ".JPEG")
                .ifPresent(picture -> change(() -> talkEditor.addPicture(picture, then)));
    }

    public boolean canCopyLesson() {
        return lessonFiles.canCopy();
    }

    public void copyLesson() {
        picker.toSave(lessonFiles.nameOfCopy(), YAML).ifPresent(lessonFiles::copyTo);
    }

    List<Button> shippedButtons() {
        return Talks.FOR_SPEAKERS.stream()
                .map(id -> {
                    Button button = new Button(Talks.label(id));
                    button.setMinWidth(Button.USE_PREF_SIZE);
                    button.setOnAction(event -> navigation.open(id));
                    return button;
                })
                .toList();
    }

    public void open(String id) {
        navigation.open(id);
    }

    public MenuItem createItem() {
        return Views.item("New talk…", this::create);
    }

    public List<MenuItem> shippedItems() {
        return Talks.FOR_SPEAKERS.stream()
                .map(id -> Views.item(Talks.label(id), () -> navigation.open(id)))
                .toList();
    }

    /** The name comes first, since it is the end of a path that tells files apart. */
    public List<MenuItem> recentItems() {
        return preferences.recentFiles().stream()
                .map(File::new)
                .map(file ->
                        Views.item(file.getName() + "   in " + file.getParent(), () -> navigation.open(file.getPath())))
                .toList();
    }
}
