package seatrace.lab.explore;

import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import seatrace.scenario.Cue;

/** The orders run so far, sharing their beginnings, with the parts that are used up marked as such. */
final class OrderTree {
    private final Map<Cue, OrderTree> children = new LinkedHashMap<>();
    private boolean seen;
    private boolean usedUp;

    /** The moves that were open at one point of a trial, and the one that was taken. */
    record Fork(List<Cue> moves, Cue taken) {}

    boolean isUsedUp() {
        return usedUp;
    }

    /** Whether an earlier trial that came here found other moves. */
    boolean contradicts(List<Cue> moves) {
        return seen && !List.copyOf(children.keySet()).equals(moves);
    }

    /** Those of {@code moves} that lead to an order not yet run. */
    List<Cue> worthTaking(List<Cue> moves) {
        return contradicts(moves)
                ? moves
                : moves.stream().filter(move -> !after(move).usedUp).toList();
    }

    OrderTree after(Cue move) {
        return requireNonNullElseGet(children.get(move), OrderTree::new);
    }

    /** Returns whether the order is new. One that contradicts the tree uses up the place where it does. */
    boolean add(List<Fork> forks) {
        Deque<OrderTree> path = new ArrayDeque<>(List.of(this));
        for (Fork fork : forks) {
            OrderTree node = path.element();
            if (node.usedUp || node.contradicts(fork.moves())) {
                break;
            }
            if (!node.seen) {
                node.seen = true;
                fork.moves().forEach(move -> node.children.put(move, new OrderTree()));
            }
            path.push(node.after(fork.taken()));
        }
        boolean isNew = !path.element().usedUp;
        path.element().usedUp = true;
        path.forEach(node -> node.usedUp |= node.children.values().stream().allMatch(child -> child.usedUp));
        return isNew;
    }
}
