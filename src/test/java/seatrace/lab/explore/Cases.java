package seatrace.lab.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import seatrace.Races;
import seatrace.scenario.Engine;
import seatrace.scenario.Scenario;

/** Short ways to write and explore a race between Ana and Ben. In a script, a tilde begins a new line. */
final class Cases {
    private Cases() {}

    /** {@code keys} are more lines of YAML. With one script, every fan runs it. */
    static Scenario scenario(Engine engine, String keys, String setup, String... scripts) {
        StringBuilder yaml = new StringBuilder("engine: " + engine.key() + "\n" + keys + "\n");
        if (!setup.isEmpty()) {
            yaml.append("setup: |\n").append(setup.indent(2));
        }
        if (!keys.contains("fans:")) {
            yaml.append("fans: [{name: Ana}, {name: Ben, script: s" + (scripts.length - 1) + "}]\n");
        }
        yaml.append("script: s0\nscripts:\n");
        for (int i = 0; i < scripts.length; i++) {
            yaml.append("  s" + i + ": |\n")
                    .append(scripts[i].replace('~', '\n').indent(4));
        }
        return Races.scenario(yaml.toString());
    }

    static Exploration explore(Engine engine, String keys, String setup, String... scripts) {
        return ExplorerTest.explore(scenario(engine, keys, setup, scripts), List.of(), Races.UNHURRIED);
    }

    static Exploration onPostgres(String setup, String... scripts) {
        return explore(Engine.POSTGRES, "", setup, scripts);
    }

    /** Returns why. */
    static String fails(Exploration found) {
        assertThat(found.summary()).startsWith("Fails");
        assertThat(found.verdict()).isEqualTo(Verdict.FAILS);
        return found.shortestFailure().orElseThrow().why();
    }

    static Exploration passes(Exploration found) {
        assertThat(found.summary())
                .as("%s", found.shortestFailure().map(Order::why))
                .startsWith("No failure");
        assertThat(found.verdict()).isEqualTo(Verdict.PASSES);
        return found;
    }

    /** Returns the summary. */
    static String isPartial(Exploration found) {
        assertThat(found.summary())
                .as("%s", found.shortestFailure().map(Order::why))
                .startsWith("Partial");
        assertThat(found.verdict()).isEqualTo(Verdict.PARTIAL);
        return found.summary();
    }
}
