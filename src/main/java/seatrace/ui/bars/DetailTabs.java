package seatrace.ui.bars;

import java.util.EnumMap;
import java.util.Map;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import seatrace.app.PaneModel;
import seatrace.draw.slide.Detail;
import seatrace.ui.controls.Views;

/** A button for each thing that can open under the stage. A second press closes it. */
public final class DetailTabs extends HBox {
    private final PaneModel panes;
    private final Map<Detail, ToggleButton> tabs = new EnumMap<>(Detail.class);
    private final ToggleButton cards;

    public DetailTabs(PaneModel panes) {
        this.panes = panes;
        getStyleClass().add("detail-tabs");
        setMinWidth(USE_PREF_SIZE);
        add(Detail.STORY, "Story", "Every step, who must come first, and the verdict");
        add(Detail.CHARTS, "Charts", "The crowd's figures, and the verdict");
        cards = add(Detail.CARDS, "Cards", "The whole script, with what came back");
        add(Detail.LOCKS, "Locks", "The locks and waits as a table");
    }

    private ToggleButton add(Detail detail, String name, String help) {
        ToggleButton tab = Views.toggle(name, () -> panes.toggle(detail));
        tab.setAccessibleHelp(help);
        tabs.put(detail, tab);
        getChildren().add(tab);
        return tab;
    }

    void refresh() {
        cards.setText(panes.followsFans() ? "Cards" : "Script");
        tabs.forEach((detail, tab) -> {
            Views.show(tab, panes.offers(detail));
            tab.setSelected(panes.openDetail() == detail);
        });
    }
}
