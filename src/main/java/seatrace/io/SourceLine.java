package seatrace.io;

/** A line in a file, kept so that a fault found later can still point at its source. */
public record SourceLine(String file, int line) {
    public BadInputException error(String cause) {
        return new BadInputException(this + ": " + cause, line, cause);
    }

    public SourceLine down(int lines) {
        return new SourceLine(file, line + lines);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
