package seatrace.engine.postgres;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seatrace.engine.LockSnapshot;

/**
 * Reads the cycle out of the detail of a deadlock error, which has a line for each process in it. The server translates the
 * words and may reorder them, so this goes by the numbers, the brackets and the lock's mode.
 */
final class DeadlockDetail {
    private static final Pattern LINE = Pattern.compile("\\D*(?<waiter>\\d+)(?<lock>\\D.*\\D)(?<blocker>\\d+)\\D*");
    private static final Pattern MODE = Pattern.compile("(?:[A-Z][a-z]+)+Lock");
    private static final Pattern ADVISORY = Pattern.compile("\\[\\d+, ?(\\d+, ?\\d+, ?\\d+)]");
    private static final Pattern TUPLE = Pattern.compile("\\(\\d+, ?\\d+\\)");
    private static final Pattern VIRTUAL_TRANSACTION = Pattern.compile("\\d+/\\d+");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private final Map<Long, PostgresCatalog.Relation> relations;
    private final Set<String> tables;

    /** {@code relations} are by their oids. */
    DeadlockDetail(Map<Long, PostgresCatalog.Relation> relations, Set<String> tables) {
        this.relations = relations;
        this.tables = tables;
    }

    List<LockSnapshot.Waiting> cycle(String detail) {
        return detail.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .flatMap(line -> MODE.matcher(line.group("lock"))
                        .results()
                        .limit(1)
                        .map(mode -> new LockSnapshot.Waiting(
                                Integer.parseInt(line.group("waiter")),
                                List.of(Integer.valueOf(line.group("blocker"))),
                                wanted(line.group("lock"), mode.group()),
                                0,
                                0)))
                .toList();
    }

    private LockSnapshot.Wanted wanted(String words, String mode) {
        Matcher advisory = ADVISORY.matcher(words);
        if (advisory.find()) {
            return new LockSnapshot.Wanted.Named(
                    LockRow.target("advisory", null, advisory.group(1).replace(" ", "")), LockRow.spelled(mode));
        }
        List<Long> numbers = NUMBER.matcher(TUPLE.matcher(words).replaceAll(" "))
                .results()
                .map(number -> Long.valueOf(number.group()))
                .toList();
        // A relation comes with its database, in either order. A transaction has one number.
        if (numbers.size() != 2 || VIRTUAL_TRANSACTION.matcher(words).find()) {
            return new LockSnapshot.Wanted.Transaction(tables);
        }
        PostgresCatalog.Relation relation = relations.getOrDefault(numbers.get(0), relations.get(numbers.get(1)));
        return TUPLE.matcher(words).find() && relation != null
                ? new LockSnapshot.Wanted.SomeRow(relation.table(), LockRow.rowMode(mode))
                : new LockSnapshot.Wanted.Named(LockRow.target("relation", relation, ""), LockRow.spelled(mode));
    }
}
