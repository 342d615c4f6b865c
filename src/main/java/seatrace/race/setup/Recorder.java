package seatrace.race.setup;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import seatrace.scenario.Scenario;
import seatrace.trace.Event;
import seatrace.trace.Trace;

/** Stamps events with both times, and keeps the scenario's clock. */
public final class Recorder {
    private final long startNanos = System.nanoTime();
    private final Trace trace;
    private final ZoneOffset zone;
    private final double speed;

    @GuardedBy("this")
    private boolean running;

    @GuardedBy("this")
    private boolean sealed;

    @GuardedBy("this")
    private long clockSetTo;

    @GuardedBy("this")
    private long clockSetAt;

    public Recorder(Trace trace, Scenario.Clock clock) {
        this.trace = trace;
        zone = ZoneOffset.ofTotalSeconds(trace.header().clock().zoneOffsetSeconds());
        speed = clock.speed();
        OffsetDateTime now = OffsetDateTime.now(zone);
        running = true;
        setClock((clock.start() == null ? now : now.with(clock.start()))
                .toInstant()
                .toEpochMilli());
    }

    public Trace trace() {
        return trace;
    }

    /** Microseconds since the trace began. */
    public long now() {
        return (System.nanoTime() - startNanos) / 1000;
    }

    public synchronized void record(Event event) {
        long now = now();
        append(now, clockAt(now), event);
    }

    private synchronized void append(long at, long clock, Event event) {
        if (!sealed) {
            trace.append(at, clock, event);
        }
    }

    /** What the observer sees from here on is our own clearing up, and no part of the race. */
    public synchronized void seal() {
        sealed = true;
    }

    public synchronized long clock() {
        return clockAt(now());
    }

    public OffsetDateTime time(Duration ahead) {
        return Instant.ofEpochMilli(clock()).plus(ahead).atOffset(zone);
    }

    public ZoneOffset zone() {
        return zone;
    }

    public synchronized void moveClock(Duration by) {
        setClock(clock() + by.toMillis());
    }

    public synchronized void setClock(LocalTime time) {
        setClock(time(Duration.ZERO).with(time).toInstant().toEpochMilli());
    }

    public synchronized void runClock(boolean run) {
        if (run != running) {
            long reading = clock();
            running = run;
            setClock(reading);
        }
    }

    private synchronized void setClock(long reading) {
        clockSetAt = now();
        clockSetTo = reading;
        append(clockSetAt, reading, new Event.ClockSet(running ? speed : 0));
    }

    private synchronized long clockAt(long now) {
        return clockSetTo + (running ? (long) ((now - clockSetAt) / 1000.0 * speed) : 0);
    }
}
