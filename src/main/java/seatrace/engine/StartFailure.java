package seatrace.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import seatrace.io.Platform;
import seatrace.io.Words;

/** Why a server of our own did not start, and what is likely to help. */
public final class StartFailure {
    private static final Pattern COMPLAINT =
            Pattern.compile("(?i)\\b(error|fatal|panic)\\b|^dyld|^unshare:|could not (bind|listen|create)");

    private record Cure(String symptom, String advice) {}

    private StartFailure() {}

    /** {@code server} completes "cannot start". */
    public static ServerException of(Object server, Exception cause) {
        return new ServerException(message(server, cause), cause);
    }

    /** For a program that the user installed, and that a lesson can do without. */
    public static ServerException.Unusable ofProgram(Path program, Exception cause) {
        String words = String.valueOf(cause.getMessage()).replaceFirst("^\\S+Z \\d+ (\\[[\\w-]+] )+", "");
        return new ServerException.Unusable(
                message(program, cause), program.getFileName() + " does not start: " + Words.cut(words, 200), cause);
    }

    private static String message(Object server, Exception cause) {
        String why = String.valueOf(cause.getMessage());
        return "cannot start " + server + ": " + why.replaceFirst("\\.$", "") + ". " + cure(why, Platform.CURRENT)
                + ".";
    }

    /** The first complaints, since later ones follow from them, without anything that looks like one of our passwords. */
    public static String lastWords(List<String> log) {
        List<String> lines =
                log.stream().map(String::strip).filter(line -> !line.isEmpty()).toList();
        List<String> complaints =
                lines.stream().filter(COMPLAINT.asPredicate()).limit(2).toList();
        String words = String.join(
                " / ", complaints.isEmpty() ? lines.subList(Math.max(0, lines.size() - 2), lines.size()) : complaints);
        return words.isEmpty() ? "it said nothing" : Words.cut(words.replaceAll("\\p{XDigit}{30}", "…"), 600);
    }

    /** Windows gives its own reasons as large statuses, which are known by their hexadecimal form. */
    static String status(int status) {
        return status < 0 ? String.format(Locale.ROOT, "0x%08X", status) : Integer.toString(status);
    }

    static String cure(String why, Platform platform) {
        return List.of(
                        new Cure(
                                "no space left|not enough space|quota exceeded|file too large|file size limit|disk (is )?full",
                                "Free 300 MB on that disk"),
                        new Cure("0xC0000135|0xC0000139|dyld|loading shared libraries", platform.cureForUnloadable()),
                        new Cure(
                                "unshare|(run|executed) (as|by) \"?root",
                                "Run Seatrace as an ordinary user, not as root"),
                        new Cure(
                                "could not (bind|listen|create any TCP)|address already in use",
                                "Try again, and let your firewall allow connections to 127.0.0.1"),
                        new Cure(
                                "shared memory|semaphore|cannot allocate|out of memory",
                                "Close other programs, other database servers first"),
                        new Cure("no folder can hold it", "Make one of those folders yours to write in"),
                        new Cure(
                                "OS errno 13\\b|Errcode: 13\\b",
                                "A policy such as AppArmor may keep this mysqld to its own folders; 'seatrace doctor' says how to install another"),
                        new Cure(
                                "permission denied|access is denied|not permitted|error=(5|13|225|1260)\\b",
                                "Let programs run from that folder: an antivirus, a policy or a noexec mount may forbid it"))
                .stream()
                .filter(cure -> Pattern.compile(cure.symptom(), Pattern.CASE_INSENSITIVE)
                        .matcher(why)
                        .find())
                .map(Cure::advice)
                .findFirst()
                .orElse("Run 'seatrace doctor', or name a server of your own with --db or --redis");
    }
}
