package seatrace.io;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Something that a person gave us cannot be used. The message is complete and fit to show. */
public sealed class BadInputException extends RuntimeException {
    /** A scenario would start programs, and nobody has agreed to that. */
    public static final class NeedsConsent extends BadInputException {
        private final transient List<String> commands;

        public NeedsConsent(List<String> commands) {
            super("this scenario runs commands on your computer: " + String.join("; ", commands)
                    + ". If you trust it, add --allow-commands");
            this.commands = commands;
        }

        public List<String> commands() {
            return commands;
        }
    }

    /** The work needs another program, which is missing or will not do. */
    public static final class NeedsProgram extends BadInputException {
        public NeedsProgram(String message) {
            super(message);
        }
    }

    private final int line;
    private final String reason;

    public BadInputException(String message) {
        this(message, 0, message);
    }

    BadInputException(String message, int line, String reason) {
        super(message);
        this.line = line;
        this.reason = reason;
    }

    public static BadInputException of(Path file, String verb, IOException cause) {
        return new BadInputException(file + ": cannot " + verb + ": " + reason(cause));
    }

    /** The line at fault, from 1, or 0 when there is none. */
    public int line() {
        return line;
    }

    /** The message without the file and line that lead it. */
    public String reason() {
        return reason;
    }

    static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it as UTF-8";
        }
        if (cause instanceof FileSystemException system && system.getReason() != null) {
            return system.getReason();
        }
        return String.valueOf(cause.getMessage());
    }
}
