package seatrace.lab.explore;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import seatrace.scenario.Cue;

/**
 * One order as the server ran it. It also stands for each order that differs only by swapping steps that commute.
 *
 * @param verdict how all those orders come out
 */
record ServerRun(List<Step> steps, Verdict verdict) {
    /** {@code offered} are the moves that there were to choose from. */
    record Step(List<Cue> offered, Cue move, Footprint footprint) {}

    /** How far an order has come through a run: which of its steps it has taken. */
    record Place(ServerRun run, BitSet taken) {
        /** None at the end. */
        List<Cue> moves() {
            int first = taken.nextClearBit(0);
            // Steps that change places end no wait and begin none, so only a fan's last step changes who can move.
            return first == run.steps.size()
                    ? List.of()
                    : run.steps.get(first).offered().stream()
                            .filter(move -> taken.length() == first || nextIndex(move) < run.steps.size())
                            .toList();
        }

        /** Empty if the run does not say what happens then. */
        Optional<Place> after(Cue move) {
            int index = nextIndex(move);
            if (index == run.steps.size()) {
                return Optional.empty();
            }
            for (int passed = taken.nextClearBit(0); passed < index; passed = taken.nextClearBit(passed + 1)) {
                if (!run.steps
                        .get(passed)
                        .footprint()
                        .commutesWith(run.steps.get(index).footprint())) {
                    return Optional.empty();
                }
            }
            BitSet next = (BitSet) taken.clone();
            next.set(index);
            return Optional.of(new Place(run, next));
        }

        private int nextIndex(Cue move) {
            int index = taken.nextClearBit(0);
            while (index < run.steps.size() && !run.steps.get(index).move().equals(move)) {
                index = taken.nextClearBit(index + 1);
            }
            return index;
        }
    }

    List<Cue> moves() {
        return steps.stream().map(Step::move).toList();
    }

    Optional<Place> follow(List<Cue> moves) {
        Optional<Place> place = Optional.of(new Place(this, new BitSet()));
        for (int i = 0; i < moves.size() && place.isPresent(); i++) {
            place = place.get().after(moves.get(i));
        }
        return place;
    }
}
