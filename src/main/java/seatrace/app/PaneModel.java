package seatrace.app;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import seatrace.app.play.LessonPlayer;
import seatrace.app.play.ManualPlay;
import seatrace.app.store.Preferences;
import seatrace.app.talk.Page;
import seatrace.draw.pane.View;
import seatrace.draw.slide.Detail;
import seatrace.draw.slide.Slide;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** What the panes draw, and what a click in them does. */
public final class PaneModel {
    private final LessonPlayer player;
    private final ManualPlay manual;
    private final HandView hands;
    private final ViewState viewState;
    private final Preferences preferences;
    private final BooleanSupplier failedCheck;

    PaneModel(
            LessonPlayer player,
            ManualPlay manual,
            HandView hands,
            ViewState viewState,
            Preferences preferences,
            BooleanSupplier failedCheck) {
        this.player = player;
        this.manual = manual;
        this.hands = hands;
        this.viewState = viewState;
        this.preferences = preferences;
        this.failedCheck = failedCheck;
    }

    public Moment moment() {
        return player.moment();
    }

    public History history() {
        return player.run().history;
    }

    public void seek(long time) {
        player.run().playhead.seek(time);
    }

    /** {@code reserved} is the room that controls cover at the pane's top right. */
    public View view(double reserved) {
        return new View(
                preferences.theme(),
                player.run().isLive(),
                history().venue().has(viewState.seat()) ? viewState.seat() : "",
                viewState.fan(),
                manual.you(),
                viewState.mapCamera(),
                viewState.timelineCamera(),
                viewState.showsHeat(),
                reserved,
                failedCheck.getAsBoolean(),
                preferences.reducedMotion(),
                hands.shown());
    }

    /** What the user has open under the stage, apart from a tool; null for nothing. */
    public @Nullable Detail chosenDetail() {
        if (viewState.showsSeatDetail() && history().venue().has(viewState.seat())) {
            return Detail.SEAT;
        }
        return switch (viewState.detail()) {
            case NONE -> null;
            case STORY, CHARTS -> offers(viewState.detail()) ? viewState.detail() : Detail.fullest(moment());
            default -> viewState.detail();
        };
    }

    /** What is under the stage in the working view, where a tool comes before all else. */
    public Detail openDetail() {
        Detail chosen = chosenDetail();
        return viewState.tool() != null ? Detail.TOOL : chosen == null ? Detail.NONE : chosen;
    }

    /** A crowd has charts, and a story only of particular fans. */
    public boolean offers(Detail detail) {
        return switch (detail) {
            case STORY -> followsFans();
            case CHARTS -> history().hasCrowd();
            default -> true;
        };
    }

    /** Whether the story and the cards are about particular fans, and not about a crowd. */
    public boolean followsFans() {
        return !history().hasCrowd()
                || !manual.you().isEmpty()
                || !viewState.fan().isEmpty();
    }

    /** Opens it under the stage in place of whatever is there, or closes it if it is there already. */
    public void toggle(Detail detail) {
        viewState.showDetail(openDetail() == detail ? Detail.NONE : detail);
    }

    /** A click or Enter on a seat: buys it if the user is playing a fan, and otherwise shows its details. */
    public void choose(String seat) {
        if (player.isOnGoal()) {
            // A click that just misses a token must not open a pane over the stage.
            viewState.hideSeatDetail();
        } else if (manual.you().isEmpty() || player.isScheduledByHand()) {
            viewState.inspect(seat);
        } else {
            viewState.selectSeat(seat);
            manual.pick(seat);
        }
    }

    /** A click on a fan selects it. Whoever is playing a fan becomes that one. */
    public void chooseFan(String name) {
        viewState.selectFan(name);
        if (!manual.you().isEmpty() && manual.names().contains(name)) {
            manual.become(name);
        }
    }

    /** The race as one slide, which is how it is presented. */
    Page asPage() {
        Moment moment = moment();
        return new Page(
                new Slide(moment, view(0), viewState.enlarged(), chosenDetail()),
                moment.beat().caption());
    }

    /** A click on the token of a fan who is stepped by hand, or on its next statement. */
    public void step(String fan) {
        manual.step(fan);
    }

    public void pressGoalButton() {
        hands.pressGoalButton();
    }
}
