package seatrace.engine.proxy;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import seatrace.engine.DbSession;
import seatrace.engine.Value;

/**
 * What a client sends before it waits, and then the server's answer: a simple query, or the messages up to a Sync or a Flush.
 * The client's thread builds it, and from its release only the server's thread touches it.
 */
public final class Exchange {
    private static final int MOST_ROWS_KEPT = 50;

    /** One statement, with {@code $1} and so on for its values. */
    public record Statement(String sql, List<Value> values) {}

    /** {@code tag} is the server's word for what it did, such as "UPDATE 1". {@code reports} are our triggers'. */
    public record Result(String tag, DbSession.Answer answer, List<ServerErrorMessage> reports) {}

    /** A statement with its values bound. */
    @SuppressWarnings("ArrayRecordComponent") // Portals are never compared.
    record Portal(Prepared prepared, List<Value> values, int[] resultFormats) {}

    final List<Message> messages = new ArrayList<>();
    final List<Portal> executed = new ArrayList<>();

    /** In the order in which their descriptions will come. */
    final Deque<Prepared> described = new ArrayDeque<>();

    /** How many messages the server has yet to answer. It matters only when no Sync follows them. */
    int unanswered;

    private final List<Result> results = new ArrayList<>();
    private List<List<Value>> rows = new ArrayList<>();
    private List<ServerErrorMessage> reports = new ArrayList<>();
    private long rowCount;
    private @Nullable ServerErrorMessage error;
    private char status;

    char ending() {
        return messages.get(messages.size() - 1).type;
    }

    /** None for an exchange that only prepares or describes. */
    public List<Statement> statements() {
        return executed.stream()
                .map(portal -> new Statement(portal.prepared().sql, portal.values()))
                .toList();
    }

    /** Whether the server ends a transaction that nobody began, once it has run this. A Flush leaves that open. */
    public boolean syncs() {
        return ending() != 'H';
    }

    /** One for each statement that was completed. */
    public List<Result> results() {
        return results;
    }

    public Optional<SQLException> error() {
        return Optional.ofNullable(error).map(PSQLException::new);
    }

    /** 'I', 'T' or 'E', as ReadyForQuery has it; 0 if none came. */
    public char status() {
        return status;
    }

    boolean isAnswered() {
        return status != 0 || (!syncs() && (unanswered <= 0 || error != null));
    }

    void report(ServerErrorMessage notice) {
        reports.add(notice);
    }

    /** Whether the next row would be kept, and so must be read. */
    boolean wantsRow() {
        return rows.size() < MOST_ROWS_KEPT && rows.size() == rowCount;
    }

    void skipRow() {
        rowCount++;
    }

    void take(Message reply) {
        switch (reply.type) {
            case '1', '2', '3' -> unanswered--;
            case 't' ->
                Optional.ofNullable(described.peek())
                        .ifPresent(asked -> asked.parameterTypes = reply.numbers(reply::int32));
            case 'T', 'n' -> describe(reply);
            case 'D' -> row(reply);
            case 'C', 'I', 's' -> complete(reply.type == 'C' ? reply.text() : "");
            case 'E' -> error = error == null ? new ServerErrorMessage(reply.rest()) : error;
            case 'Z' -> status = reply.letter();
            default -> {}
        }
    }

    private Optional<Portal> running() {
        return results.size() < executed.size() ? Optional.of(executed.get(results.size())) : Optional.empty();
    }

    private void describe(Message reply) {
        unanswered--;
        List<String> names = new ArrayList<>();
        int[] types = new int[reply.type == 'n' ? 0 : reply.int16()];
        for (int i = 0; i < types.length; i++) {
            names.add(reply.text());
            // The table and the column that it comes from.
            reply.int32();
            reply.int16();
            types[i] = reply.int32();
            // Its size, modifier and format.
            reply.int16();
            reply.int32();
            reply.int16();
        }
        Optional.ofNullable(described.poll())
                .or(() -> running().map(Portal::prepared))
                .ifPresent(prepared -> {
                    prepared.columns = List.copyOf(names);
                    prepared.columnTypes = types;
                });
    }

    private void row(Message reply) {
        rowCount++;
        running().ifPresent(portal -> {
            int[] types = portal.prepared().columnTypes;
            if (reply.int16() == types.length) {
                rows.add(IntStream.range(0, types.length)
                        .mapToObj(i -> WireValues.of(reply.value(), types[i], portal.resultFormats(), i))
                        .toList());
            }
        });
    }

    private void complete(String tag) {
        unanswered--;
        running().ifPresent(portal -> {
            List<String> columns = portal.prepared().columns;
            String last = tag.substring(tag.lastIndexOf(' ') + 1);
            boolean counted = !last.isEmpty() && Character.isDigit(last.charAt(0));
            long count = !columns.isEmpty() ? rowCount : counted ? Long.parseLong(last) : -1;
            results.add(new Result(tag, new DbSession.Answer(count, columns, rows, List.of()), reports));
        });
        rows = new ArrayList<>();
        reports = new ArrayList<>();
        rowCount = 0;
    }
}
