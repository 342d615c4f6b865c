package seatrace.scenario.script;

import java.util.List;
import seatrace.io.SourceLine;
import seatrace.sql.SqlSummary;

/** One statement with a {@code ?} for each of its {@code parameters}; {@code shown} is the same on one line. */
public record BoundSql(String jdbc, List<String> parameters, String shown, SourceLine place, SqlSummary summary) {
    public boolean isTyped() {
        return place.file().equals(Script.TYPED.file());
    }
}
