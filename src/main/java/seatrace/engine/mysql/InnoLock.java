package seatrace.engine.mysql;

import java.util.List;
import seatrace.trace.LockTarget;

/** A lock on one entry of an index. An empty {@code key} is the index's end; {@code mode} is as the lock views spell it. */
record InnoLock(String table, String index, String key, String mode) {
    private boolean isGapOnly() {
        return key.isEmpty() || mode.contains(",GAP") || mode.contains("INSERT");
    }

    /** The row, the gap before it, or for a next-key lock both. */
    List<LockTarget> targets() {
        LockTarget row = new LockTarget.Row(table, List.of(key));
        LockTarget gap = new LockTarget.Gap(
                table, index, key.isEmpty() || !index.equals(LockTarget.Gap.PRIMARY) ? List.of() : List.of(key));
        return isGapOnly() ? List.of(gap) : mode.contains("REC_NOT_GAP") ? List.of(row) : List.of(row, gap);
    }

    String words() {
        return mode.contains("INSERT")
                ? "insert"
                : mode.charAt(0) + (isGapOnly() ? " gap" : mode.contains("REC_NOT_GAP") ? " record" : " next-key");
    }
}
