package seatrace.trace;

import java.util.Locale;

/** Something done to a race on purpose. {@code subject} is a fan, a key or a server, or empty. */
public record Fault(Kind kind, String subject) {
    /** What was done. */
    public enum Kind {
        FREEZE,
        WAKE,
        CRASH,
        EXPIRE,
        KILL,
        FAIL_OVER,
        PAUSE,
        RESUME;

        /** As a scenario's order writes it. */
        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** As a button says it. */
    public String command() {
        return switch (kind) {
            case FREEZE -> "Freeze " + subject;
            case WAKE -> "Wake " + subject;
            case CRASH -> "Crash " + subject;
            case EXPIRE -> "Expire " + subject;
            case KILL -> "Kill " + subject;
            case FAIL_OVER -> "Fail over";
            case PAUSE -> "Pause replication";
            case RESUME -> "Resume replication";
        };
    }

    /** As the timeline marks it. */
    public String mark() {
        return kind == Kind.FAIL_OVER ? "failover" : kind.name().toLowerCase(Locale.ROOT);
    }
}
