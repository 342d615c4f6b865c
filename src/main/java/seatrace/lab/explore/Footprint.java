package seatrace.lab.explore;

import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a step touched, as far as it matters for whether two fans' steps can change places.
 *
 * @param tables those of a {@code WRITE}
 */
record Footprint(Kind kind, Set<String> tables) {
    static final Footprint NOTHING = new Footprint(Kind.NOTHING, Set.of());
    static final Footprint READ = new Footprint(Kind.READ, Set.of());
    static final Footprint ANYTHING = new Footprint(Kind.ANYTHING, Set.of());
    static final Footprint FIXED = new Footprint(Kind.FIXED, Set.of());

    /** From the least entangled to the most. */
    enum Kind {
        /** A plain BEGIN, or a pause that is skipped. */
        NOTHING,
        /** A plain read, which sees only what is committed and takes no lock that a write would mind. */
        READ,
        /** A write or a row lock in a transaction that stays open. */
        WRITE,
        /** A commit, or any statement that we cannot see into. */
        ANYTHING,
        /** A step in which somebody waited, failed or started again. It keeps its place. */
        FIXED
    }

    /** Whether the two steps, side by side, give the same results and leave the same state in either order. */
    boolean commutesWith(Footprint other) {
        if (kind.compareTo(other.kind) > 0) {
            return other.commutesWith(this);
        }
        return switch (kind) {
            case NOTHING -> other.kind != Kind.FIXED;
            case READ -> other.kind == Kind.READ || other.kind == Kind.WRITE;
            case WRITE -> other.kind == Kind.WRITE && Collections.disjoint(tables, other.tables);
            case ANYTHING, FIXED -> false;
        };
    }

    Footprint and(Footprint other) {
        return new Footprint(
                kind.compareTo(other.kind) > 0 ? kind : other.kind,
                Stream.concat(tables.stream(), other.tables.stream()).collect(Collectors.toSet()));
    }
}
