package seatrace.ui;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import seatrace.app.Guide;
import seatrace.app.Pages;
import seatrace.app.ViewState;
import seatrace.app.play.NextMove;
import seatrace.app.talk.Page;
import seatrace.ui.bars.FanBarController;
import seatrace.ui.bars.GuideBar;
import seatrace.ui.bars.PathBar;
import seatrace.ui.bars.ProgramsBar;
import seatrace.ui.bars.TransportController;
import seatrace.ui.canvas.PageView;
import seatrace.ui.controls.Views;

/** What the window shows in place of the start screen: a race's panes or a talk's page, and the foot under them. */
final class RaceScreen {
    record Parts(
            PaneArea panes,
            SpotlightLayer spotlight,
            CornerController corners,
            ProgramsBar programs,
            TransportController transport,
            FanBarController fans,
            PathBar path,
            ChoiceInput choices) {}

    private final ViewState viewState;
    private final Pages pages;
    private final Guide guide;
    private final Parts parts;
    private final PageView page = new PageView("page");
    private final GuideBar guideBar;
    private final Node transportRow;
    private final VBox foot;
    private boolean wantsKeys = true;

    RaceScreen(ViewState viewState, Pages pages, Guide guide, Parts parts) {
        this.viewState = viewState;
        this.pages = pages;
        this.guide = guide;
        this.parts = parts;
        Views.load("corners", parts.corners());
        transportRow = Views.load("transport", parts.transport());
        guideBar = new GuideBar(parts.fans().asides());
        foot = new VBox(guideBar, parts.programs(), transportRow, parts.path());
        foot.getStyleClass().add("foot");
    }

    void addTo(Pane centre, Pane bottom) {
        centre.getChildren().add(0, parts.spotlight());
        parts.spotlight().takeClicks(centre);
        centre.getChildren().add(0, page);
        centre.getChildren().add(0, parts.panes());
        bottom.getChildren().add(0, foot);
    }

    /** The guide's line or the path's, if one is showing. */
    Optional<StackPane> noticePlace() {
        return foot.isVisible()
                ? Optional.of(
                        guideBar.isVisible()
                                ? guideBar.noticePlace()
                                : parts.path().noticePlace())
                : Optional.empty();
    }

    /** Has the arrows and Space step the race, unless the user is at work in a tool or in the talk's parts. */
    void takeKeys() {
        wantsKeys = true;
    }

    /** Called every frame. */
    void refresh(boolean shown) {
        Optional<Page> current = shown ? pages.current() : Optional.empty();
        parts.panes().setVisible(shown && !pages.isShown());
        page.setVisible(shown && pages.isShown());
        Views.show(foot, shown && !viewState.isPresenting() && !viewState.toolFillsWindow());
        parts.spotlight().setVisible(shown);
        if (!shown) {
            return;
        }
        NextMove next = guide.next();
        parts.programs().refresh();
        guideBar.refresh(next, current.isEmpty());
        Views.show(guideBar, !parts.path().refresh());
        Stream.of(foot, parts.panes())
                .forEach(node -> Views.styleClass(node, "on-path", parts.path().isVisible()));
        Views.show(transportRow, current.isEmpty());
        // A crowd runs ahead of its question, and the marks on the scrubber would give the answer away.
        transportRow.setOpacity(parts.choices().isAwaited() ? 0 : 1);
        transportRow.setMouseTransparent(parts.choices().isAwaited());
        if (current.isPresent()) {
            page.paint(current.get());
        } else {
            parts.fans().refresh(next);
            parts.transport().refresh();
            parts.corners().refresh();
            parts.panes().refresh();
            parts.choices().refresh();
        }
        parts.spotlight().refresh(current.<Object>map(Page::words).orElseGet(parts.panes()::picture));
        if (wantsKeys) {
            moveFocus(current.isPresent() ? page : parts.panes().caption());
        }
    }

    /** The picture may not be showing yet, and is then tried again in the next frame. */
    private void moveFocus(Node picture) {
        Node owner = picture.getScene().getFocusOwner();
        if (viewState.toolFillsWindow() || Views.isWithin(owner, "drawer", "talk-panel", "help")) {
            wantsKeys = false;
            return;
        }
        picture.requestFocus();
        wantsKeys = !picture.equals(picture.getScene().getFocusOwner());
    }
}
