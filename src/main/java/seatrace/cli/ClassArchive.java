package seatrace.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;
import seatrace.io.Folders;

/** The classes that one use of one build needs, parsed and checked. The first run that goes well leaves them in the cache. */
final class ClassArchive {
    private static final String TO_SAVE = "seatrace.saveClasses";
    private static final int MOST_KEPT = 6;

    /** Java ends with an error if it cannot finish the file. */
    private static final long LEAST_FREE_BYTES = 500 << 20;

    private ClassArchive() {}

    /** Ours builds on the archive of Java's own classes, which not every runtime has. */
    static boolean isSupported() {
        return System.getProperty("java.vm.info", "").contains("sharing");
    }

    /** Java's options for using the archive, or for making it. Java passes over one that is damaged. */
    static List<String> options(File jar, String use) {
        int build = List.of(
                        jar.getPath(),
                        jar.length(),
                        jar.lastModified(),
                        System.getProperty("java.home"),
                        System.getProperty("java.vm.version"))
                .hashCode();
        Path file = Folders.cache().resolve("classes").resolve(use + "-" + Integer.toHexString(build) + ".jsa");
        return Files.exists(file)
                ? List.of("-Xlog:cds*=off", "-XX:+VerifySharedSpaces", "-XX:SharedArchiveFile=" + file)
                : List.of("-Xlog:cds*=off", "-XX:+RecordDynamicDumpInfo", "-D" + TO_SAVE + "=" + file);
    }

    static void saveIfAsked() {
        String asked = System.getProperty(TO_SAVE);
        if (asked == null) {
            return;
        }
        Path file = Path.of(asked);
        File folder = file.resolveSibling("").toFile();
        Path draft = file.resolveSibling(ProcessHandle.current().pid() + ".part");
        folder.mkdirs();
        if (!folder.canWrite() || folder.getUsableSpace() < LEAST_FREE_BYTES) {
            return;
        }
        // Java announces the file there, after what may be our JSON.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmCds",
                            new Object[] {new String[] {"dynamic_dump", '"' + draft.toString() + '"'}},
                            new String[] {String[].class.getName()});
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | JMException | JMRuntimeException e) {
            // The next start is as slow as this one, and tries again.
        }
        Stream.of(requireNonNullElse(folder.listFiles(), new File[0]))
                .sorted(Comparator.comparingLong(File::lastModified).reversed())
                .skip(MOST_KEPT)
                .forEach(File::delete);
    }
}
