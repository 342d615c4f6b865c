package seatrace.trace;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import seatrace.venue.Venue;

/**
 * The state and the heat of every seat, by its place in the venue. Moving it to another time looks again only at the
 * seats that were touched in between, which is what lets a stadium be drawn every frame.
 */
public final class Seating {
    private final History history;
    private final Moment.SeatState[] states;
    private final Map<Moment.SeatState, Integer> counts = new EnumMap<>(Moment.SeatState.class);
    private final int[] heat;
    /** These change with the clock alone. */
    private final BitSet sayHeld = new BitSet();
    private final BitSet stale = new BitSet();
    private int touches;
    private int frictions;
    private long clock;

    Seating(History history) {
        this.history = history;
        states = new Moment.SeatState[history.venue().seats().size()];
        heat = new int[states.length];
        Arrays.fill(states, Moment.SeatState.FREE);
        counts.put(Moment.SeatState.FREE, states.length);
    }

    Seating at(Moment moment) {
        Venue venue = history.venue();
        touches = walk(history.touched(), touches, moment.time(), (index, by) -> stale.set(index));
        frictions = walk(history.fans.friction, frictions, moment.time(), (index, by) -> heat[index] += by);
        if (clock != moment.clock()) {
            clock = moment.clock();
            stale.or(sayHeld);
        }
        for (int i = stale.nextSetBit(0); i >= 0; i = stale.nextSetBit(i + 1)) {
            String seat = venue.seats().get(i).id();
            Moment.SeatState state = moment.state(seat);
            sayHeld.set(i, state != Moment.SeatState.SOLD && moment.row(seat).filter(SeatRow::saysHeld).isPresent());
            counts.merge(states[i], -1, Integer::sum);
            counts.merge(state, 1, Integer::sum);
            states[i] = state;
        }
        stale.clear();
        return this;
    }

    private interface Visit {
        void seat(int index, int direction);
    }

    private int walk(Series<String> seats, int from, long time, Visit visit) {
        int to = seats.countAt(time);
        for (int i = Math.min(from, to); i < Math.max(from, to); i++) {
            int index = history.venue().indexOf(seats.get(i));
            if (index >= 0) {
                visit.seat(index, to > from ? 1 : -1);
            }
        }
        return to;
    }

    public Moment.SeatState state(int index) {
        return states[index];
    }

    public int count(Moment.SeatState state) {
        return counts.getOrDefault(state, 0);
    }

    /** The waits and retries that the seat has caused so far. */
    public int heat(int index) {
        return heat[index];
    }

    IntStream held() {
        return sayHeld.stream().filter(index -> states[index] == Moment.SeatState.HELD);
    }
}
