package seatrace.engine;

import org.jspecify.annotations.Nullable;

/** A server is missing or lost. The message is complete, fit to show, and free of passwords. */
public sealed class ServerException extends RuntimeException {
    /** The program for a server of our own is not there, or cannot serve us. A lesson then plays its recording. */
    public abstract static sealed class Unavailable extends ServerException {
        private final String why;

        private Unavailable(String message, String why, @Nullable Throwable cause) {
            super(message, cause);
            this.why = why;
        }

        /** A few words that begin with the program's name, as in "mysqld is not installed". */
        public String why() {
            return why;
        }
    }

    /** The program is not installed. */
    public static final class Missing extends Unavailable {
        public Missing(String program) {
            super(
                    "this race needs " + program
                            + ", which is not on the PATH; 'seatrace doctor' says how to install it",
                    program + " is not installed",
                    null);
        }
    }

    /** The program is there, but is of the wrong kind or version, or does not start. */
    public static final class Unusable extends Unavailable {
        public Unusable(String message, String why, @Nullable Throwable cause) {
            super(message, why, cause);
        }
    }

    public ServerException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
