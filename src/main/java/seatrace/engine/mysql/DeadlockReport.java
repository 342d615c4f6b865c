package seatrace.engine.mysql;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import seatrace.engine.LockSnapshot;
import seatrace.trace.LockTarget;

/** Reads the latest deadlock out of InnoDB's status, as InnoDB breaks one too soon for any look to catch it. */
final class DeadlockReport {
    private static final Pattern PARTY = Pattern.compile(
            "(?s)\\*\\*\\* \\(\\d+\\) TRANSACTION:.*?MySQL thread id (\\d+),.*?\\*\\*\\* \\(\\d+\\) WAITING FOR THIS LOCK TO BE GRANTED:\\s+(.*?)(?=\\*\\*\\* )");
    private static final Pattern LOCK =
            Pattern.compile("index (\\S+) of table `[^`]*`\\.`([^`]*)` trx id \\d+ lock[ _]mode (\\w)(.*)");
    private static final Pattern FIELD = Pattern.compile("(?m)^ ?\\d+: len \\d+; hex (\\p{XDigit}+);");
    private static final Pattern VICTIM = Pattern.compile("WE ROLL BACK TRANSACTION \\((\\d+)\\)");

    private DeadlockReport() {}

    /** Each party waits for the next. Empty if the latest deadlock is not the one that {@code victim} lost. */
    static List<LockSnapshot.Waiting> cycle(String status, int victim) {
        List<MatchResult> parties = PARTY.matcher(status).results().toList();
        List<Integer> sessions =
                parties.stream().map(party -> Integer.valueOf(party.group(1))).toList();
        if (VICTIM.matcher(status)
                .results()
                .noneMatch(found -> Integer.parseInt(found.group(1)) - 1 == sessions.indexOf(victim))) {
            return List.of();
        }
        return IntStream.range(0, parties.size())
                .mapToObj(i -> {
                    Optional<InnoLock> lock = lock(parties.get(i).group(2));
                    return new LockSnapshot.Waiting(
                            sessions.get(i),
                            List.of(sessions.get((i + 1) % sessions.size())),
                            lock.map(found -> found.targets().get(0)).orElse(new LockTarget.Unnamed("a table")),
                            lock.map(InnoLock::words).orElse("table lock"),
                            0,
                            0);
                })
                .toList();
    }

    private static Optional<InnoLock> lock(String text) {
        List<String> fields =
                FIELD.matcher(text).results().map(field -> field.group(1)).toList();
        return LOCK.matcher(text)
                .results()
                .findFirst()
                .filter(found -> !fields.isEmpty())
                .map(found -> {
                    String how = found.group(4);
                    // A primary key comes first in its own index, and last in any other.
                    String key = key(fields.get(found.group(1).equals("PRIMARY") ? 0 : fields.size() - 1));
                    return new InnoLock(
                            found.group(2),
                            found.group(1),
                            key.equals("supremum") ? "" : key,
                            found.group(3)
                                    + (how.contains("insert intention")
                                            ? ",INSERT"
                                            : how.contains("not gap")
                                                    ? ",REC_NOT_GAP"
                                                    : how.contains("gap") ? ",GAP" : ""));
                });
    }

    /** Text, or an integer, which InnoDB stores with its sign bit flipped. */
    private static String key(String hex) {
        return hex.matches("80([0-9a-f]{6}|[0-9a-f]{14})")
                ? Long.toString(Long.parseLong(hex.substring(2), 16))
                : new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }
}
