package seatrace.lab.explore;

import java.util.List;
import java.util.Optional;
import seatrace.io.Words;

/** The orders that the explorer ran, and why it stopped. */
public record Exploration(List<Order> orders, End end, long seed, double seconds) {
    /** Why there are no more orders. */
    public enum End {
        /** Every order has been run. */
        COMPLETE,
        ORDER_BOUND,
        TIME_BOUND,
        CANCELLED,
        /** The same steps led to different places, so some orders may have been missed. */
        UNSTEADY
    }

    public long failing() {
        return orders.stream().filter(Order::fails).count();
    }

    public Optional<Order> shortestFailure() {
        return orders.stream().filter(Order::fails).min(Order.SHORTEST);
    }

    /** Whether this wins a repair: it ran to its end or a bound, and found nothing. */
    public boolean isClean() {
        return failing() == 0 && !orders.isEmpty() && (end == End.COMPLETE || end == End.ORDER_BOUND);
    }

    public String summary() {
        String count = Words.count(orders.size(), "order");
        String found = orders.isEmpty()
                ? "No order ran to its end"
                : failing() == 0 ? "No failure in " + count : count + ", " + Words.number(failing()) + " failing";
        String sample = " These are a sample, from seed " + seed + ": ";
        return found + "."
                + switch (end) {
                    case COMPLETE -> " There are no others.";
                    case ORDER_BOUND -> sample + "there are more orders than the bound.";
                    case TIME_BOUND -> sample + "the time ran out.";
                    case CANCELLED -> sample + "it was cancelled.";
                    case UNSTEADY -> " The same steps did not always lead to the same place, so there may be others.";
                };
    }
}
