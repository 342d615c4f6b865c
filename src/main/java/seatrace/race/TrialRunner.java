package seatrace.race;

import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.engine.Schema;
import seatrace.engine.Servers;
import seatrace.race.fans.StatementClassifier;
import seatrace.race.setup.RaceDatabase;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Action;

/** Runs one scenario again and again from its start, on one schema for as long as putting its rows back is enough. */
public final class TrialRunner implements AutoCloseable {
    private static final long FIRST_DETECTOR_MILLIS = 25;
    private static final long USUAL_DETECTOR_MILLIS = 1000;

    /** Dead rows pile up, and slow each trial more than a new schema would. */
    private static final int TRIALS_A_SCHEMA = 300;

    private static final Set<String> ROWS_ONLY = Set.of(
            "begin",
            "commit",
            "rollback",
            "savepoint",
            "release",
            "read",
            "lock",
            "write",
            "insert",
            "delete",
            "ticket",
            "merge");
    private static final Pattern SESSION_STATE =
            Pattern.compile("advisory_lock|get_lock|set_config|@|\\bselect\\b[^;]*\\binto (?!tickets)");
    private static final Pattern REAL_TIME = Pattern.compile("now\\(|_timestamp|timeout");

    private final Servers server;
    private final Scenario scenario;
    private final boolean changesRowsOnly;
    private final boolean needsRealTime;
    private long detectorMillis = FIRST_DETECTOR_MILLIS;
    private @Nullable RaceDatabase rig;
    private Schema.@Nullable Snapshot snapshot;
    private volatile @Nullable Race race;
    private volatile boolean interrupted;
    private int trials;

    public TrialRunner(Servers server, Scenario scenario) {
        this.server = server;
        this.scenario = scenario;
        needsRealTime = REAL_TIME.matcher(scenario.scriptText()).find();
        changesRowsOnly = !scenario.auxiliaries().replica()
                && !SESSION_STATE.matcher(scenario.scriptText()).find()
                && scenario.scripts().stream()
                        .flatMap(script -> script.lines().stream())
                        .flatMap(line ->
                                line.action() instanceof Action.Sql sql ? sql.statements().stream() : Stream.empty())
                        .allMatch(statement -> ROWS_ONLY.contains(StatementClassifier.of(statement))
                                || statement.shown().matches("(?i)set (local|transaction) .*"));
    }

    /** A named lock belongs to the whole server, so two rehearsals that take one would meet. */
    public static boolean keepsToItsSchema(Scenario scenario) {
        return !scenario.scriptText().contains("advisory")
                && !scenario.scriptText().contains("get_lock");
    }

    public Trial begin() {
        Race last = race;
        boolean leftClean = last != null && last.floor.isEmpty();
        if (last != null) {
            last.floor.close();
        }
        if (rig == null || snapshot == null || !leftClean || ++trials % TRIALS_A_SCHEMA == 0) {
            closeRig();
            rig = RaceDatabase.build(server, scenario, detectorMillis);
        }
        try {
            if (snapshot != null) {
                snapshot.restore();
            } else if (changesRowsOnly) {
                snapshot = rig.schema.snapshot(rig.connection).orElse(null);
            }
        } catch (SQLException e) {
            throw rig.server.failure("cannot put the rows back on", e);
        }
        Race next = new Race(rig, scenario);
        race = next;
        if (interrupted) {
            throw new CancellationException();
        }
        if (!needsRealTime) {
            next.floor.hurry();
        }
        return new Trial(next);
    }

    /** Gives the next trials longer to close a cycle. Returns false once they have as long as they would anywhere. */
    public boolean slowDetector() {
        boolean hastened = detectorMillis < USUAL_DETECTOR_MILLIS;
        if (hastened) {
            detectorMillis = Math.min(USUAL_DETECTOR_MILLIS, detectorMillis * 2);
            snapshot = null;
        }
        return hastened;
    }

    /** From any thread: makes the trial under way, and every later one, throw a cancellation. */
    public void interrupt() {
        interrupted = true;
        Race current = race;
        if (current != null) {
            current.floor.close();
        }
    }

    private void closeRig() {
        snapshot = null;
        if (rig != null) {
            rig.close();
        }
    }

    @Override
    public void close() {
        interrupt();
        closeRig();
    }
}
