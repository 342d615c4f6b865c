package seatrace.ui.bars;

import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tools.ChallengeJudge;
import seatrace.scenario.files.Library;

/** How many challenges are won, over a list that says which and opens any. */
public final class ChallengeMenu extends MenuButton {
    private final ChallengeJudge judge;
    private final BackgroundTasks tasks;
    private final List<String> ids = Library.challengeIds();
    private boolean titlesAsked;

    public ChallengeMenu(LessonPlayer player, ChallengeJudge judge, BackgroundTasks tasks) {
        this.judge = judge;
        this.tasks = tasks;
        setMinWidth(USE_PREF_SIZE);
        setAccessibleHelp("The challenges");
        for (String id : ids) {
            CheckMenuItem item = new CheckMenuItem(id);
            item.setMnemonicParsing(false);
            item.setOnAction(event -> player.open(id));
            getItems().add(item);
        }
    }

    public void refresh() {
        setText(judge.score());
        for (int i = 0; i < ids.size(); i++) {
            ((CheckMenuItem) getItems().get(i)).setSelected(judge.hasWon(ids.get(i)));
        }
        // Reading the titles parses every challenge, which the launch should not wait for.
        if (!titlesAsked && (isHover() || isFocused() || isShowing())) {
            titlesAsked = true;
            tasks.inParallel(
                    () -> ids.stream().map(id -> Library.open(id).title()).toList(),
                    titles -> IntStream.range(0, ids.size())
                            .forEach(i -> getItems().get(i).setText((i + 1) + ".  " + titles.get(i))));
        }
    }
}
