package seatrace.race.story;

import java.util.List;
import java.util.Optional;
import seatrace.io.Words;
import seatrace.sql.SqlSummary;
import seatrace.trace.Header;
import seatrace.trace.RowWrite;

/** What an UPDATE wrote, where that takes hardly more words than its count of rows. */
final class UpdateWords {
    private static final int MOST_SEATS = 3;
    private static final int LONGEST_VALUE = 16;
    private static final int LONGEST_NAME = 30;

    private UpdateWords() {}

    /** {@code writes} are all that its step made, and {@code count} is the server's. */
    static Optional<String> of(Header header, SqlSummary sql, long count, List<RowWrite> writes) {
        List<RowWrite> own = writes.stream()
                .filter(write -> !write.before().isEmpty()
                        && !write.after().isEmpty()
                        && sql.does(SqlSummary.Access.UPDATE, write.row().table()))
                .toList();
        if (own.isEmpty() || own.size() != count || count > MOST_SEATS) {
            return Optional.empty();
        }
        RowWrite first = own.get(0);
        String state = first.after().getOrDefault("state", "");
        if (isShort(state)
                && own.stream()
                        .allMatch(write -> header.seatOf(write.row()).isPresent()
                                && state.equals(write.after().get("state"))
                                && (write.changedColumns().contains("state")
                                        || write.changedColumns().contains("fan")))) {
            return Optional.of("marks "
                    + Words.list(own.stream()
                            .map(write -> header.nameOf(write.row()))
                            .sorted()
                            .toList()) + " " + state);
        }
        List<String> changed = first.changedColumns();
        if (count == 1 && header.isCounter(first.row()) && changed.contains("seats_left")) {
            return Optional.ofNullable(first.after().get("seats_left"))
                    .filter(UpdateWords::isShort)
                    .map(left -> "sets the counter to " + left);
        }
        String name = header.isCounter(first.row()) ? "the counter" : header.nameOf(first.row());
        return count > 1 || changed.size() != 1 || first.row().key().isEmpty() || name.length() > LONGEST_NAME
                ? Optional.empty()
                : Optional.ofNullable(first.after().get(changed.get(0)))
                        .filter(UpdateWords::isShort)
                        .map(value -> "sets " + changed.get(0) + " to " + value + " in " + name);
    }

    private static boolean isShort(String value) {
        return !value.isBlank()
                && value.length() <= LONGEST_VALUE
                && value.lines().count() == 1;
    }
}
