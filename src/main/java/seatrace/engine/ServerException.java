package seatrace.engine;

import org.jspecify.annotations.Nullable;

/** A server is missing or lost. The message is complete, fit to show, and free of passwords. */
public sealed class ServerException extends RuntimeException {
    /** The program is not installed. */
    public static final class Missing extends ServerException {
        private final String program;

        public Missing(String program) {
            super(
                    "this race needs " + program
                            + ", which is not on the PATH; 'seatrace doctor' says how to install it",
                    null);
            this.program = program;
        }

        public String program() {
            return program;
        }
    }

    public ServerException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
