package seatrace.engine;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import seatrace.trace.LockTarget;

/** Locks and waits as the server reports them, by session. Tying sessions to fans is the race's job. */
public record LockSnapshot(List<Held> held, List<Waiting> waiting, Map<Integer, String> programs) {
    public record Held(int session, LockTarget target, String mode, boolean inferred) {}

    /**
     * One blocked session.
     *
     * @param target null, as is {@code mode}, when the server names only a transaction
     * @param began the server's own stamp for the start of this wait, which tells it from the next
     */
    public record Waiting(
            int session,
            List<Integer> blockers,
            @Nullable LockTarget target,
            @Nullable String mode,
            long began,
            long ageMicros) {}
}
