package seatrace.scenario;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.zip.CRC32;
import seatrace.scenario.script.Script;
import seatrace.sql.Setup;

/** The name under which a race's figures are remembered. */
public final class RaceKey {
    private RaceKey() {}

    /** It changes with the race's SQL, fans, order and main settings, so that old figures do not pass for a new race's. */
    public static String of(Segment.Variant race) {
        Scenario scenario = race.variant().scenario();
        Scenario.Database database = scenario.database();
        List<Object> what = List.of(
                scenario.scripts().stream().map(Script::source).sorted().toList(),
                database.setup() == null
                        ? ""
                        : database.setup().parts().stream().map(Setup.Part::sql).toList(),
                scenario.fans().stream()
                        .map(fan -> fan.name() + fan.wants() + new TreeMap<>(fan.vars()))
                        .toList(),
                scenario.order().stream()
                        .map(Cue::stepper)
                        .filter(fan -> !fan.isEmpty())
                        .toList(),
                scenario.crowd() == null ? "" : habits(scenario.crowd()),
                new TreeMap<>(scenario.vars()),
                scenario.venue().name(),
                List.of(database.engine(), database.isolation(), database.pool(), database.retries()),
                String.valueOf(database.stock()));
        CRC32 mark = new CRC32();
        mark.update(what.toString().replace("\r", "").getBytes(StandardCharsets.UTF_8));
        return race.lesson().id() + " " + race.variant().id() + " "
                + HexFormat.of().toHexDigits((int) mark.getValue());
    }

    private static List<Object> habits(Crowd crowd) {
        Crowd.Behaviour behaviour = crowd.behaviour();
        return List.of(
                crowd.size(),
                crowd.over(),
                crowd.seatChoice(),
                crowd.seats(),
                crowd.seed(),
                behaviour.walkAway(),
                behaviour.pace(),
                behaviour.admit());
    }
}
