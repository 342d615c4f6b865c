package seatrace.room;

import com.google.errorprone.annotations.concurrent.GuardedBy;

/** A token bucket of messages. */
final class Allowance {
    private final Limits limits;

    @GuardedBy("this")
    private double left;

    @GuardedBy("this")
    private long filledAt = System.nanoTime();

    Allowance(Limits limits) {
        this.limits = limits;
        left = limits.burst();
    }

    synchronized boolean take() {
        long now = System.nanoTime();
        left = Math.min(limits.burst(), left + (now - filledAt) / 1e9 * limits.perSecond());
        filledAt = now;
        if (left < 1) {
            return false;
        }
        left--;
        return true;
    }
}
