package seatrace.venue;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A seat and its centre, in units of one seat's pitch, with {@code y} downwards. The category may be empty. */
public record Seat(
        String id,
        String row,
        double x,
        double y,
        String category,
        @Nullable BigDecimal price) {
    public static Seat at(String id, String row, double x, double y) {
        return new Seat(id, row, Math.rint(x * 1000) / 1000, Math.rint(y * 1000) / 1000, "", null);
    }
}
