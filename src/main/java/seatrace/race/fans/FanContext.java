package seatrace.race.fans;

import java.sql.SQLException;
import java.util.function.BiConsumer;
import seatrace.engine.DbSession;
import seatrace.race.setup.RaceDatabase;
import seatrace.race.setup.Recorder;

/**
 * What all the fans of one race share.
 *
 * @param deadlocks is told of each session that the server picks as a deadlock's victim, with the error
 * @param retries how often a fan may start again
 */
public record FanContext(
        Recorder recorder,
        RaceDatabase database,
        StatementGate gate,
        ScriptLog scripts,
        FanListener listener,
        IsolationLevels isolation,
        BiConsumer<DbSession, SQLException> deadlocks,
        int retries) {}
