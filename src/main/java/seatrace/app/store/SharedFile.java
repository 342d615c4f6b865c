package seatrace.app.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;
import seatrace.io.BadInputException;
import seatrace.io.WholeFile;

/** A file of ours that several windows add to. */
final class SharedFile {
    private SharedFile() {}

    /** No other window rewrites the file between the reading that {@code text} does and the writing of its result. */
    static synchronized void rewrite(Path file, Supplier<String> text) {
        Path lock = file.toAbsolutePath().resolveSibling(".lock");
        try {
            Files.createDirectories(lock.resolveSibling(""));
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                WholeFile.writeText(file, text.get());
            }
        } catch (IOException e) {
            throw BadInputException.of(file, "write", e);
        }
    }
}
