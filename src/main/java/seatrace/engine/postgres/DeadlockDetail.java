package seatrace.engine.postgres;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seatrace.engine.LockSnapshot;

/** Reads the cycle out of the detail of a deadlock error, which has a line for each process in it. */
final class DeadlockDetail {
    // Loose enough to find the processes and the mode in any language of the server's.
    private static final Pattern LINE = Pattern.compile("(?m)^\\D*(\\d+)\\D*?(\\w+Lock)(.*)\\D(\\d+)\\D*$");
    private static final Pattern RELATION = Pattern.compile("relation (\\d+)");
    private static final Pattern ADVISORY = Pattern.compile("\\[\\d+,(\\d+,\\d+,\\d+)]");

    private DeadlockDetail() {}

    static List<LockSnapshot.Waiting> cycle(String detail, PostgresCatalog catalog) {
        return detail.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(line -> new LockSnapshot.Waiting(
                        Integer.parseInt(line.group(1)),
                        List.of(Integer.valueOf(line.group(4))),
                        wanted(line.group(3), line.group(2), catalog),
                        0,
                        0))
                .toList();
    }

    private static LockSnapshot.Wanted wanted(String words, String mode, PostgresCatalog catalog) {
        Matcher advisory = ADVISORY.matcher(words);
        if (advisory.find()) {
            return new LockSnapshot.Wanted.Named(
                    LockRow.target("advisory", null, advisory.group(1)), LockRow.spelled(mode));
        }
        Matcher oid = RELATION.matcher(words);
        if (!oid.find()) {
            return new LockSnapshot.Wanted.Transaction(catalog.tables().keySet());
        }
        PostgresCatalog.Relation relation = catalog.relations().get(Long.valueOf(oid.group(1)));
        return words.contains("tuple") && relation != null
                ? new LockSnapshot.Wanted.SomeRow(relation.table(), LockRow.rowMode(mode))
                : new LockSnapshot.Wanted.Named(LockRow.target("relation", relation, ""), LockRow.spelled(mode));
    }
}
