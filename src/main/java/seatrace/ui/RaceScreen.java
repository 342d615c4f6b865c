package seatrace.ui;

import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import seatrace.app.Model;
import seatrace.app.play.NextMove;
import seatrace.app.talk.Page;
import seatrace.ui.bars.FanBarController;
import seatrace.ui.bars.GuideBar;
import seatrace.ui.bars.LessonBarController;
import seatrace.ui.bars.ProgramsBar;
import seatrace.ui.bars.TransportController;
import seatrace.ui.canvas.PageView;
import seatrace.ui.controls.FileActions;
import seatrace.ui.controls.Views;
import seatrace.ui.tools.Drawer;

/** What the window shows in place of the start screen: a race's panes or a talk's page, and the bars around them. */
final class RaceScreen {
    private final Model model;
    private final TransportController transport;
    private final FanBarController fanBar;
    private final CornerController corners;
    private final LessonBarController lessonBar;
    private final GuideBar guideBar = new GuideBar();
    private final ProgramsBar programsBar;
    private final PageView page = new PageView("page");
    private final PaneArea panes;
    private final Node lessonRow;
    private final Node transportRow;
    private final VBox foot;

    RaceScreen(Model model, FileActions files) {
        this.model = model;
        lessonBar = new LessonBarController(model);
        programsBar = new ProgramsBar(model.programs, model.notices, files);
        transport = new TransportController(model);
        fanBar = new FanBarController(model.player, model.manual, model.viewState);
        corners = new CornerController(model);
        panes = new PaneArea(model, new Drawer(model, files));
        corners.addTo(panes);
        lessonRow = Views.load("lesson-bar", lessonBar);
        transportRow = Views.load("transport", transport);
        foot = new VBox(programsBar, guideBar, Views.load("fan-bar", fanBar), transportRow);
    }

    void addTo(Pane top, Pane centre, Pane bottom) {
        top.getChildren().add(lessonRow);
        centre.getChildren().add(0, page);
        centre.getChildren().add(0, panes);
        bottom.getChildren().add(0, foot);
    }

    /** Called every frame. */
    void refresh(boolean shown) {
        boolean onPage = shown && model.showsPage();
        Views.show(lessonRow, shown && !onPage);
        panes.setVisible(shown && !onPage);
        page.setVisible(onPage);
        Views.show(foot, shown && !model.viewState.isPresenting() && !model.toolFillsWindow());
        lessonBar.refresh();
        if (!shown) {
            return;
        }
        NextMove next = model.guide.next();
        programsBar.refresh();
        guideBar.refresh(next);
        transport.refresh();
        Optional<Page> current = model.page();
        Views.show(transportRow, current.isEmpty());
        if (current.isPresent()) {
            page.paint(current.get());
            return;
        }
        fanBar.refresh(next);
        corners.refresh();
        panes.refresh();
    }
}
