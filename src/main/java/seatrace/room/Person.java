package seatrace.room;

import java.time.Duration;

/** Somebody who has joined. It outlasts any one connection of their phone. */
final class Person {
    final Allowance allowance;
    private final Duration silence;
    private volatile String name;
    private volatile long heardAt = System.nanoTime();
    private volatile boolean removed;

    Person(String name, Limits limits) {
        this.name = name;
        allowance = new Allowance(limits);
        silence = limits.silence();
    }

    String name() {
        return name;
    }

    void rename(String newName) {
        name = newName;
    }

    void heard() {
        heardAt = System.nanoTime();
    }

    boolean isAway() {
        return System.nanoTime() - heardAt > silence.toNanos();
    }

    void remove() {
        removed = true;
    }

    boolean isRemoved() {
        return removed;
    }
}
