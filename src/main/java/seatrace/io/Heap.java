package seatrace.io;

import java.util.Objects;
import java.util.stream.Stream;

/** Java's heap, which sets several limits. */
public final class Heap {
    private static final long BYTES = Runtime.getRuntime().maxMemory();

    /** Made ahead, since there may be no room to make it when it is needed. */
    public static final String FULL =
            "out of memory: this needs more than a heap of " + (BYTES >> 20) + " MB; give Java more with -Xmx";

    private static final int MOST_CAUSES = 20;

    private Heap() {}

    /** How many things of this size would fill it. */
    public static int roomFor(int bytesEach) {
        return (int) Math.min(Integer.MAX_VALUE - 1, BYTES / bytesEach);
    }

    /** Whether running out of memory is at the root of it. */
    public static boolean ranOut(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .anyMatch(OutOfMemoryError.class::isInstance);
    }
}
