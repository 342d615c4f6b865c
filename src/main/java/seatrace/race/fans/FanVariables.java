package seatrace.race.fans;

import java.time.Duration;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;
import seatrace.engine.DbSession;
import seatrace.io.SourceLine;
import seatrace.io.Words;
import seatrace.race.setup.Recorder;
import seatrace.scenario.script.Durations;
import seatrace.scenario.script.Script;

/** What a script's {@code :names} stand for, as values to bind and as text to show. */
public final class FanVariables {
    private static final int MAX_SHOWN = 80;

    private final Recorder recorder;

    public FanVariables(Recorder recorder) {
        this.recorder = recorder;
    }

    public boolean knows(Fan fan, String name) {
        return Script.READ_ONLY.contains(name) || fan.has(name);
    }

    public @Nullable
    Object value(Fan fan, String name, SourceLine place) {
        if (!knows(fan, name)) {
            throw place.error(Script.unknown(name));
        }
        return switch (name) {
            case "fan" -> fan.name();
            case "attempt" -> fan.attempt;
            case "rows" -> fan.rows;
            case "now" -> recorder.time(Duration.ZERO);
            case "hold_until" -> recorder.time(duration(fan, ":hold", place));
            default -> fan.get(name);
        };
    }

    /** {@code length} is a duration, or a colon and a variable's name. */
    Duration duration(Fan fan, String length, SourceLine place) {
        String text = length.startsWith(":") ? String.valueOf(value(fan, length.substring(1), place)) : length;
        return Durations.parse(text)
                .orElseThrow(() -> place.error(length + " must be " + Durations.HINT + ", not '" + text + "'"));
    }

    /** Takes in a result. With no row, its columns are known and null unless they had a value. */
    void take(Fan fan, DbSession.Answer answer) {
        fan.rows = Math.max(0, answer.count());
        for (int i = 0; i < answer.columns().size(); i++) {
            String column = answer.columns().get(i);
            if (!answer.rows().isEmpty()) {
                fan.columns.put(column, answer.rows().get(0).get(i));
            } else if (!fan.has(column)) {
                fan.columns.put(column, null);
            }
        }
    }

    public String text(@Nullable Object value) {
        if (value instanceof OffsetDateTime time && time.getYear() > 0 && time.getYear() < 10_000) {
            return Words.timeOfDay(time.withOffsetSameInstant(recorder.zone()).toLocalTime());
        }
        String text = value == null ? "NULL" : value.toString();
        return text.length() <= MAX_SHOWN ? text : text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN / 2)) + "…";
    }

    String literal(@Nullable Object value) {
        return value == null || value instanceof Number || value instanceof Boolean
                ? text(value)
                : "'" + text(value).replace("'", "''") + "'";
    }
}
