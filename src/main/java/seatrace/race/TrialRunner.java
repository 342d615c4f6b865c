package seatrace.race;

import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import seatrace.engine.Schema;
import seatrace.engine.launch.Servers;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.ticketing.TicketWorkload;
import seatrace.scenario.Scenario;
import seatrace.sql.SqlSummary;
import seatrace.sql.StatementKind;

/** Runs one scenario again and again from its start, on one schema for as long as putting its rows back is enough. */
public final class TrialRunner implements AutoCloseable {
    private static final long FIRST_DETECTOR_MILLIS = 25;
    private static final long USUAL_DETECTOR_MILLIS = 1000;

    /** Dead rows pile up, and slow each trial more than a new schema would. */
    private static final int TRIALS_A_SCHEMA = 300;

    private final Servers server;
    private final Scenario scenario;
    private final boolean changesRowsOnly;
    private final boolean needsRealTime;
    private long detectorMillis = FIRST_DETECTOR_MILLIS;
    private @Nullable RaceDatabase database;
    private Schema.@Nullable Snapshot snapshot;
    private volatile @Nullable Race race;
    private volatile boolean interrupted;
    private int trials;

    public TrialRunner(Servers server, Scenario scenario) {
        this.server = server;
        this.scenario = scenario;
        needsRealTime =
                scenario.hasStatement(sql -> sql.has(SqlSummary.Trait.CLOCK) || sql.has(SqlSummary.Trait.TIMEOUT));
        changesRowsOnly = !scenario.auxiliaries().replica()
                && !scenario.hasStatement(sql -> sql.has(SqlSummary.Trait.SESSION_STATE)
                        || !(sql.kind().isOrdinary() || sql.kind() == StatementKind.SET));
    }

    /** A named lock belongs to the whole server, so two runners that take one would meet. Programs may share files. */
    public static boolean keepsToItsSchema(Scenario scenario) {
        return !scenario.hasPrograms() && !scenario.hasStatement(sql -> sql.has(SqlSummary.Trait.ADVISORY));
    }

    public Trial begin() {
        return begin(0);
    }

    /** With a {@code counterStep}, each sequence starts a different multiple of it further on, so that its values stand out. */
    public Trial begin(long counterStep) {
        Race last = race;
        boolean leftClean = last != null && last.scheduler().isEmpty() && !last.mayHaveChangedSchema();
        if (last != null) {
            last.scheduler().close();
        }
        if (database == null || snapshot == null || !leftClean || ++trials % TRIALS_A_SCHEMA == 0) {
            closeDatabase();
            database = RaceDatabase.build(server, scenario, TicketWorkload.of(scenario), detectorMillis);
        }
        try {
            if (snapshot != null) {
                snapshot.restore();
            } else if (changesRowsOnly) {
                snapshot = database.schema().snapshot(database.observer()).orElse(null);
            }
            if (counterStep > 0) {
                database.schema().advanceCounters(database.observer(), counterStep);
            }
        } catch (SQLException e) {
            throw database.server().failure("cannot put the rows back on", e);
        }
        TrialLog log = new TrialLog(scenario);
        Race next = new Race(database, scenario, server::report, log);
        race = next;
        if (interrupted) {
            throw new CancellationException();
        }
        if (!needsRealTime) {
            next.scheduler().skipSleeps();
        }
        return new Trial(next, log);
    }

    /** Gives the next trials longer to close a cycle. Returns false once they have as long as they would anywhere. */
    public boolean slowDetector() {
        boolean shortened = detectorMillis < USUAL_DETECTOR_MILLIS;
        if (shortened) {
            detectorMillis = Math.min(USUAL_DETECTOR_MILLIS, detectorMillis * 2);
            snapshot = null;
        }
        return shortened;
    }

    /** From any thread: makes the trial under way, and every later one, throw a cancellation. */
    public void interrupt() {
        interrupted = true;
        Race current = race;
        if (current != null) {
            current.scheduler().close();
        }
    }

    private void closeDatabase() {
        snapshot = null;
        if (database != null) {
            database.close();
        }
    }

    @Override
    public void close() {
        interrupt();
        closeDatabase();
    }
}
