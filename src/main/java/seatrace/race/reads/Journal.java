package seatrace.race.reads;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DatabaseProbe;
import seatrace.engine.DbSession;
import seatrace.engine.Errors;
import seatrace.engine.RowChange;
import seatrace.race.setup.Recorder;
import seatrace.scenario.Engine;
import seatrace.scenario.script.BoundSql;
import seatrace.sql.SqlSummary;
import seatrace.sql.SqlToken;
import seatrace.sql.StatementKind;
import seatrace.trace.Event;
import seatrace.trace.RowWrite;
import seatrace.trace.StepRef;

/**
 * Follows the closely watched fans' transactions, statement by statement, on the fans' own threads. It puts their uncommitted
 * writes and their snapshots into the trace, and keeps the rest for the {@link ReadChecker}. Where it cannot know what was
 * written it stops, and says why.
 */
public final class Journal {
    private static final int MAX_STATEMENTS = 3000;
    private static final int MAX_WRITES = 2000;

    /** A statement on its way to the server. */
    public record Sent(
            String fan, DbSession session, BoundSql sql, List<@Nullable Object> values, String level, long tick) {}

    /** A session's open transaction. */
    private static final class Open {
        final int id;
        final String fan;
        final DbSession session;
        final List<Map.Entry<String, Integer>> savepoints = new ArrayList<>();
        long snapshotSent = -1;
        long snapshotAnswered = -1;

        Open(int id, String fan, DbSession session) {
            this.id = id;
            this.fan = fan;
            this.session = session;
        }
    }

    private final Recorder recorder;
    private final DatabaseProbe probe;
    private final boolean mysql;

    @GuardedBy("this")
    private final List<Attempt> attempts = new ArrayList<>();

    @GuardedBy("this")
    private final List<Transaction> transactions = new ArrayList<>();

    @GuardedBy("this")
    private final List<Read> reads = new ArrayList<>();

    @GuardedBy("this")
    private final Map<String, Integer> stepsBegun = new HashMap<>();

    @GuardedBy("this")
    private final Map<String, Integer> running = new HashMap<>();

    @GuardedBy("this")
    private final Map<Integer, Open> open = new LinkedHashMap<>();

    @GuardedBy("this")
    private final TreeSet<Long> unanswered = new TreeSet<>();

    @GuardedBy("this")
    private @Nullable Refusal refusal;

    @GuardedBy("this")
    private String unchecked = "";

    @GuardedBy("this")
    private long tick;

    @GuardedBy("this")
    private int writes;

    /** Why nothing is followed; null while all is. */
    private volatile @Nullable String stopped = "";

    /** It follows nothing until it is started. */
    public Journal(Recorder recorder, DatabaseProbe probe, Engine engine) {
        this.recorder = recorder;
        this.probe = probe;
        mysql = engine == Engine.MYSQL;
    }

    void start() {
        stopped = null;
    }

    /** {@code why} is a sentence for the picture, or empty. */
    synchronized void stop(String why) {
        if (stopped == null) {
            List.copyOf(open.values()).forEach(session -> undo(session, true));
            stopped = why;
            tick++;
        }
    }

    public synchronized void stepBegan(String fan) {
        stepsBegun.merge(fan, 1, Integer::sum);
    }

    /** Returns what to pass on with the answer. {@code level} is the isolation level that the statement runs at. */
    public synchronized Sent sending(
            String fan, DbSession session, BoundSql sql, List<@Nullable Object> values, String level) {
        Sent sent = new Sent(fan, session, sql, values, level, ++tick);
        StatementKind kind = sql.summary().kind();
        if (kind == StatementKind.DDL
                || (mysql && kind == StatementKind.LOCK_TABLE)
                || sql.summary().keyword().matches("prepare|xa")) {
            stop("Reads are not checked after " + sql.summary().keyword().toUpperCase(Locale.ROOT) + ".");
        } else if (tick > 2 * MAX_STATEMENTS || writes > MAX_WRITES) {
            stop("There are too many statements or changed rows to check the reads.");
        }
        if (stopped == null) {
            unanswered.add(tick);
            refusal = refusal != null && refusal.step().fan().equals(fan) ? null : refusal;
            Open transaction = open.computeIfAbsent(session.id(), id -> begin(sent));
            takeSnapshot(transaction, sent);
        }
        return sent;
    }

    private synchronized Open begin(Sent first) {
        int attempt = running.computeIfAbsent(first.fan(), fan -> {
            attempts.add(new Attempt(attempts.size(), fan, new Span(first.tick(), Long.MAX_VALUE), false));
            return attempts.size() - 1;
        });
        transactions.add(new Transaction(
                transactions.size(), attempt, Transaction.State.OPEN, List.of(), Span.NOT_YET, stepOf(first.fan())));
        return new Open(transactions.size() - 1, first.fan(), first.session());
    }

    /** PostgreSQL takes it at the first statement that could read anything, and MySQL at the first plain read of a table. */
    private synchronized void takeSnapshot(Open transaction, Sent sent) {
        SqlSummary sql = sent.sql().summary();
        boolean takes =
                switch (sql.kind()) {
                    case BEGIN -> mysql && sql.names().contains("snapshot");
                    case COMMIT, ROLLBACK, SET, SAVEPOINT, RELEASE_SAVEPOINT, ROLLBACK_TO_SAVEPOINT, LOCK_TABLE ->
                        false;
                    case READ -> mysql ? !sql.uses().isEmpty() : !sql.keyword().equals("show");
                    default -> !mysql;
                };
        boolean keepsOne = sent.level().equals("repeatable read")
                || (!mysql && sent.level().equals("serializable"));
        if (takes
                && keepsOne
                && transaction.snapshotSent < 0
                && sent.session().isInTransaction()
                && !sent.session().isInFailedTransaction()) {
            transaction.snapshotSent = sent.tick();
            recorder.record(new Event.SnapshotTaken(sent.fan()));
        }
    }

    /** It may ask the server what was written, though never on the fan's session. */
    public void answered(Sent sent, DbSession.Answer answer, boolean inFailedTransaction) {
        SqlSummary sql = sent.sql().summary();
        List<RowChange> changes = List.of();
        try {
            if (stopped == null
                    && (!mysql
                            || sql.kind().changesRows()
                            || sql.kind() == StatementKind.OTHER
                            || !sql.calls().isEmpty())) {
                changes = probe.writesOf(sent.session());
            }
        } catch (SQLException e) {
            changes = List.of(RowChange.unknown(""));
        }
        note(sent, answer, changes, inFailedTransaction);
    }

    private synchronized void note(
            Sent sent, DbSession.Answer answer, List<RowChange> changes, boolean inFailedTransaction) {
        if (changes.stream()
                .anyMatch(change -> change.isUnknown() || !probe.tables().containsKey(change.table()))) {
            stop("Reads are not checked, as what " + sent.fan() + " wrote could not be seen.");
        }
        Open session = close(sent);
        if (session == null) {
            return;
        }
        StatementKind kind = sent.sql().summary().kind();
        Span span = new Span(sent.tick(), tick);
        if (kind.changesRows() && kind != StatementKind.WRITING_QUERY && answer.count() > 0 && changes.isEmpty()) {
            unchecked = "Writes to a table that is not shown are left out.";
        }
        List<Write> made = changes.stream()
                .map(change -> new Write(
                        stepOf(sent.fan()),
                        span,
                        sent.sql(),
                        requireNonNull(probe.tables().get(change.table())),
                        change))
                .toList();
        writes += made.size();
        Transaction before = transactions.get(session.id);
        if (!answer.columns().isEmpty() && !kind.changesRows()) {
            reads.add(read(session, sent, answer, span));
        }
        List<Write> kept = Stream.concat(
                        before.writes().stream().limit(keptBy(session, sent.sql(), before)), made.stream())
                .toList();
        Transaction after = before.with(kept, stepOf(sent.fan()));
        transactions.set(session.id, after);
        // On MySQL a BEGIN commits the transaction that is open.
        boolean ends = !sent.session().isInTransaction()
                || kind == StatementKind.COMMIT
                || (mysql && kind == StatementKind.BEGIN && !kept.isEmpty());
        if (kind == StatementKind.ROLLBACK || (ends && inFailedTransaction)) {
            undo(session, inFailedTransaction);
        } else if (ends) {
            open.remove(sent.session().id());
            transactions.set(session.id, after.ended(Transaction.State.COMMITTED, span));
            report(sent.fan(), !kept.isEmpty(), made, kept);
        } else {
            report(sent.fan(), !kept.equals(before.writes()), made, List.of());
        }
    }

    /** Notes that the statement has been answered, and returns its transaction if that is followed. */
    private synchronized @Nullable Open close(Sent sent) {
        unanswered.remove(sent.tick());
        tick++;
        Open session = open.get(sent.session().id());
        if (session != null) {
            takeSnapshot(session, sent);
            session.snapshotAnswered = session.snapshotSent == sent.tick() ? tick : session.snapshotAnswered;
        }
        return session;
    }

    /** Follows the savepoints, and returns how many of the transaction's writes still stand after this statement. */
    private static int keptBy(Open session, BoundSql sql, Transaction before) {
        StatementKind kind = sql.summary().kind();
        if (kind == StatementKind.SAVEPOINT
                || kind == StatementKind.RELEASE_SAVEPOINT
                || kind == StatementKind.ROLLBACK_TO_SAVEPOINT) {
            String name = SqlToken.split(sql.jdbc()).stream()
                    .filter(SqlToken::isName)
                    .reduce((one, next) -> next)
                    .orElseThrow()
                    .text();
            int at = session.savepoints.stream().map(Map.Entry::getKey).toList().lastIndexOf(name);
            if (kind == StatementKind.SAVEPOINT) {
                session.savepoints.add(Map.entry(name, before.writes().size()));
            } else if (at >= 0) {
                int size = session.savepoints.get(at).getValue();
                boolean releases = kind == StatementKind.RELEASE_SAVEPOINT;
                session.savepoints
                        .subList(releases ? at : at + 1, session.savepoints.size())
                        .clear();
                return releases ? before.writes().size() : size;
            }
        }
        return before.writes().size();
    }

    private synchronized Read read(Open session, Sent sent, DbSession.Answer answer, Span span) {
        boolean locks = sent.session().isInTransaction()
                && (sent.sql().summary().kind() == StatementKind.LOCKING_READ
                        || (mysql && sent.level().equals("serializable")));
        Read.Manner manner = sent.session().id() < 0
                ? Read.Manner.ON_REPLICA
                : locks
                        ? Read.Manner.LOCKING
                        : mysql && sent.level().equals("read uncommitted") ? Read.Manner.DIRTY : Read.Manner.PLAIN;
        Transaction own = transactions.get(session.id);
        return new Read(
                own.attempt(),
                own.id(),
                stepOf(sent.fan()),
                sent.sql(),
                sent.values(),
                answer,
                span,
                mysql && locks ? span : snapshotOf(session, span),
                own.writes(),
                manner);
    }

    private static Span snapshotOf(Open session, Span statement) {
        return session.snapshotSent < 0 ? statement : new Span(session.snapshotSent, session.snapshotAnswered);
    }

    /** {@code mayHaveCommitted} is for a connection that was lost with a commit under way. */
    public synchronized void failed(Sent sent, SQLException error, boolean mayHaveCommitted) {
        if (mayHaveCommitted) {
            stop("Reads are not checked, as " + sent.fan() + "'s commit may or may not have happened.");
        }
        Open session = close(sent);
        if (session == null) {
            return;
        }
        if (Errors.code(error).equals("40001")) {
            refusal = new Refusal(
                    transactions.get(session.id).attempt(),
                    session.id,
                    stepOf(sent.fan()),
                    sent.sql().summary(),
                    snapshotOf(session, new Span(sent.tick(), tick)),
                    !sent.level().equals("serializable") || Errors.words(error).contains("concurrent"));
        }
        if (!sent.session().isInTransaction()
                || sent.session().isBroken()
                || (sent.session().isInFailedTransaction() && session.savepoints.isEmpty())) {
            undo(session, true);
        }
    }

    /** For the fan's own thread, after it may have rolled a connection back without a statement of its script's. */
    public synchronized void released(String fan) {
        openOf(fan).stream().filter(each -> !each.session.isInTransaction()).forEach(each -> undo(each, false));
    }

    /** The fan has ended or starts again, and has rolled everything back. */
    public synchronized void attemptEnded(String fan, boolean early) {
        openOf(fan).forEach(session -> undo(session, early));
        Integer id = running.remove(fan);
        if (id != null) {
            attempts.set(id, attempts.get(id).ended(++tick, early));
        }
    }

    /** The reads of a transaction that had nothing to commit stand, unless an error ended it. */
    private synchronized void undo(Open session, boolean byError) {
        open.remove(session.session.id());
        Transaction transaction = transactions.get(session.id);
        boolean wrote = !transaction.writes().isEmpty();
        tick++;
        transactions.set(
                session.id,
                transaction.ended(
                        wrote || byError ? Transaction.State.UNDONE : Transaction.State.COMMITTED,
                        new Span(tick, tick)));
        report(session.fan, wrote, List.of(), List.of());
    }

    private synchronized void report(String fan, boolean changed, List<Write> made, List<Write> committed) {
        if (changed) {
            List<Write> uncommitted = new ArrayList<>();
            for (Open session : openOf(fan)) {
                uncommitted.addAll(transactions.get(session.id).writes());
            }
            recorder.record(new Event.RowsWritten(fan, shown(made), shown(committed), shown(uncommitted)));
        }
    }

    private static List<RowWrite> shown(List<Write> writes) {
        return writes.stream().limit(Event.RowsRead.MOST_ROWS).map(Write::shown).toList();
    }

    private synchronized List<Open> openOf(String fan) {
        return open.values().stream().filter(session -> session.fan.equals(fan)).toList();
    }

    private synchronized StepRef stepOf(String fan) {
        return new StepRef(fan, stepsBegun.getOrDefault(fan, 0) - 1);
    }

    /** It differs after every change. */
    synchronized long tick() {
        return tick;
    }

    /** Once it has stopped there is no work, only the reason. */
    synchronized Work work() {
        String why = stopped;
        return why != null
                ? new Work(List.of(), List.of(), List.of(), null, Long.MAX_VALUE, why)
                : new Work(
                        List.copyOf(attempts),
                        List.copyOf(transactions),
                        List.copyOf(reads),
                        refusal,
                        unanswered.isEmpty() ? Long.MAX_VALUE : unanswered.first(),
                        unchecked);
    }
}
