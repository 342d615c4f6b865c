package seatrace.race;

import java.util.List;
import seatrace.Races;
import seatrace.race.story.StepReport;
import seatrace.trace.history.History;

/** Short ways to run a few statements on either engine, and to read what was reported of them. */
final class OneFan {
    private OneFan() {}

    /** Ana runs {@code script}; {@code keys} are further lines of the scenario. */
    static Director.Result run(String engine, String keys, String script) {
        return race(engine, keys + "\nfans: [{name: Ana, script: a}]\nscripts:\n  a: |\n" + script.indent(4));
    }

    static Director.Result race(String engine, String yaml) {
        return Races.run("engine: " + engine + "\n" + yaml);
    }

    static List<StepReport> steps(Director.Result result) {
        return StepReport.all(new History(result.trace()));
    }

    /** Without the opening. */
    static List<String> captions(Director.Result result) {
        return Races.captions(result).stream().skip(1).toList();
    }

    static String last(Director.Result result) {
        List<String> captions = Races.captions(result);
        return captions.get(captions.size() - 1);
    }
}
