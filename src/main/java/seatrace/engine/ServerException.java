package seatrace.engine;

/** A server is missing or lost. The message is complete, fit to show, and free of passwords. */
public final class ServerException extends RuntimeException {
    public ServerException(String message, Throwable cause) {
        super(message, cause);
    }
}
