package seatrace.venue;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The seats of one place, in row order. */
public final class Venue {
    private final String name;
    private final List<Seat> seats;
    private final Map<String, Integer> indexById = new HashMap<>();

    public Venue(String name, List<Seat> seats) {
        if (seats.isEmpty()) {
            throw new IllegalArgumentException("a venue needs a seat");
        }
        this.name = name;
        this.seats = List.copyOf(seats);
        for (int i = 0; i < seats.size(); i++) {
            indexById.put(seats.get(i).id(), i);
        }
    }

    public String name() {
        return name;
    }

    public List<Seat> seats() {
        return seats;
    }

    /** The seat's place in {@link #seats()}, or -1. */
    public int indexOf(String id) {
        return indexById.getOrDefault(id, -1);
    }

    public boolean has(String id) {
        return indexById.containsKey(id);
    }

    /** The seat that a person means by {@code typed}, in any letter case. */
    public Optional<Seat> find(String typed) {
        int exact = indexOf(typed);
        return exact >= 0
                ? Optional.of(seats.get(exact))
                : seats.stream()
                        .filter(seat -> seat.id().equalsIgnoreCase(typed))
                        .findFirst();
    }

    /** The other half of a pair. Pairs are fixed (A with B, C with D), so two fans can want one from both ends. */
    public String partnerOf(String id) {
        int index = indexOf(id);
        int partner = (index ^ 1) < seats.size() ? index ^ 1 : Math.max(0, index - 1);
        return seats.get(partner).id();
    }

    /** The nearest seat in a direction, or the same seat at the edge. */
    public Seat next(Seat from, int dx, int dy) {
        return seats.stream()
                .filter(seat -> (seat.x() - from.x()) * dx + (seat.y() - from.y()) * dy > 0.4)
                .filter(seat -> seat.row().equals(from.row()) == (dy == 0))
                .filter(seat -> dy == 0 || Math.abs(seat.x() - from.x()) < 1.5)
                .min(Comparator.comparingDouble(seat -> Math.hypot(seat.x() - from.x(), seat.y() - from.y())))
                .orElse(from);
    }

    /** Best seats first: near the stage and near the middle. */
    public List<Seat> frontToBack() {
        double middle = seats.stream().mapToDouble(Seat::x).average().orElseThrow();
        double front = seats.stream().mapToDouble(Seat::y).min().orElseThrow();
        return seats.stream()
                .sorted(Comparator.comparingDouble(seat -> Math.hypot((seat.x() - middle) / 2.5, seat.y() - front)))
                .toList();
    }
}
