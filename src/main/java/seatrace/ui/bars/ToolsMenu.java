package seatrace.ui.bars;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import javafx.scene.Parent;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import seatrace.app.Tool;
import seatrace.app.Toolbox;
import seatrace.app.ViewState;
import seatrace.app.talk.TalkEditor;
import seatrace.ui.controls.Popup;
import seatrace.ui.controls.Views;

/** The tools, the crowd's settings, the room and the talk. Whatever is open has a tick. */
public final class ToolsMenu extends MenuButton {
    private final Toolbox toolbox;
    private final ViewState viewState;
    private final TalkEditor talkEditor;
    private final Map<Tool, CheckMenuItem> tools = new EnumMap<>(Tool.class);
    private final CheckMenuItem talk = new CheckMenuItem("Talk");
    private final MenuItem crowd;
    private final Popup room;

    public ToolsMenu(
            Toolbox toolbox,
            ViewState viewState,
            TalkEditor talkEditor,
            Function<Popup, Parent> crowdPanel,
            Function<Popup, Parent> roomPanel) {
        super("Tools");
        this.toolbox = toolbox;
        this.viewState = viewState;
        this.talkEditor = talkEditor;
        setId("tools");
        setMinWidth(USE_PREF_SIZE);
        for (Tool tool : Tool.values()) {
            CheckMenuItem item = new CheckMenuItem(tool.label);
            item.setOnAction(event -> viewState.toggleTool(tool));
            tools.put(tool, item);
        }
        crowd = Views.item("Crowd…", new Popup(this, crowdPanel)::toggle);
        room = new Popup(this, roomPanel);
        talk.setOnAction(event -> talkEditor.setShown(!talkEditor.isShown()));
        getItems().addAll(tools.values());
        getItems().addAll(new SeparatorMenuItem(), crowd, Views.item("Room…", room::toggle), talk);
    }

    void showRoom() {
        room.toggle();
    }

    /** On a page there is no race to work on. */
    void refresh(boolean onPage) {
        tools.forEach((tool, item) -> {
            item.setSelected(viewState.tool() == tool);
            item.setDisable(onPage || !toolbox.offers(tool));
        });
        requireNonNull(tools.get(Tool.ISOLATION)).setVisible(toolbox.offers(Tool.ISOLATION));
        crowd.setDisable(onPage || !toolbox.offersCrowd());
        talk.setSelected(talkEditor.isShown());
    }
}
