package seatrace.app.room;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import seatrace.draw.slide.ChoicesPane;
import seatrace.room.Ballot;
import seatrace.room.Room;
import seatrace.trace.Event;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.Question;

/** Puts the question at the cursor on the phones, and its tally into the trace. */
final class Voting {
    private final Room room;
    private final Map<Integer, Ballot> byStep = new HashMap<>();
    private @Nullable History history;
    private @Nullable Ballot shown;
    private int step;

    Voting(Room room) {
        this.room = room;
    }

    /** {@code moment} is empty while no race is on the screen. */
    void follow(Optional<Moment> moment) {
        if (moment.isPresent() && !moment.get().history().equals(history)) {
            history = moment.get().history();
            byStep.clear();
        }
        Question question = moment.flatMap(ChoicesPane::shown).orElse(null);
        Ballot ballot = question == null ? null : ballotFor(question);
        if (!Objects.equals(ballot, shown)) {
            shown = ballot;
            room.ask(ballot);
        }
        if (question != null && ballot != null) {
            step = question.step();
            if (question.revealed()) {
                tally();
                ballot.close();
            }
            ballot.reveal(question.revealed() ? question.right() : null);
        }
    }

    /** A question that already has its tally, or whose answer is on show, is not put to the vote. */
    private @Nullable Ballot ballotFor(Question question) {
        return question.votes().isEmpty() && !question.revealed()
                ? byStep.computeIfAbsent(question.step(), first -> new Ballot(question.text(), question.choices()))
                : byStep.get(question.step());
    }

    /** Empty unless a vote is open. */
    OptionalInt voters() {
        return shown == null || shown.isClosed() ? OptionalInt.empty() : OptionalInt.of(shown.voters());
    }

    /** Ends the vote. Returns false, and leaves it open, if nobody has voted. */
    boolean tally() {
        if (shown == null || history == null || voters().orElse(0) == 0) {
            return false;
        }
        // It belongs to its step and not to a time, so it is put right after whatever came last.
        history.trace().append(0, history.last().clock(), new Event.Tallied(step, shown.close()));
        history.catchUp();
        return true;
    }
}
