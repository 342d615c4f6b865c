package seatrace.app.play;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import seatrace.io.BadInputException;
import seatrace.io.Words;
import seatrace.scenario.Crowd;
import seatrace.scenario.Engine;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Isolation;
import seatrace.scenario.Scenario;
import seatrace.scenario.files.Library;
import seatrace.scenario.script.Durations;
import seatrace.scenario.script.Script;

/** What the crowd panel sets. A crowd of 0 is none. */
public record RaceSettings(
        Script script,
        int size,
        Duration over,
        Crowd.SeatChoice seatChoice,
        List<String> seats,
        Duration think,
        Duration pay,
        Duration hold,
        Engine engine,
        Isolation isolation,
        int pool) {

    public static RaceSettings of(Scenario scenario) {
        Crowd crowd = requireNonNullElse(scenario.crowd(), none(scenario));
        return new RaceSettings(
                crowd.script(),
                crowd.size(),
                crowd.over(),
                crowd.seatChoice(),
                crowd.seats(),
                duration(scenario, "think"),
                duration(scenario, "pay"),
                duration(scenario, "hold"),
                scenario.database().engine(),
                scenario.database().isolation(),
                scenario.database().pool());
    }

    private static Crowd none(Scenario scenario) {
        return new Crowd(
                0,
                Duration.ofSeconds(5),
                Crowd.SeatChoice.ANY,
                List.of(),
                scenario.leadScript(),
                1,
                Crowd.Behaviour.USUAL);
    }

    private static Duration duration(Scenario scenario, String name) {
        return Durations.parse(String.valueOf(scenario.vars().get(name))).orElseThrow();
    }

    /** Drops the lesson's captions and expectations, which hold only for its own settings. */
    public Scenario applyTo(Scenario base) {
        if (size == 0 && base.fans().isEmpty()) {
            throw new BadInputException("This scenario has no named fans, so its crowd needs at least one.");
        }
        Map<String, Object> vars = withTimes(base.vars());
        Crowd before = requireNonNullElse(base.crowd(), none(base));
        Crowd crowd =
                size == 0 ? null : new Crowd(size, over, seatChoice, seats, script, before.seed(), before.behaviour());
        // Without a crowd, the chosen script goes to the named fans who ran the one that the panel showed.
        List<FanPlan> fans = base.fans().stream()
                .map(fan -> new FanPlan(
                        fan.name(),
                        fan.wants(),
                        crowd == null && fan.script().equals(before.script()) ? script : fan.script(),
                        vars.equals(base.vars()) ? fan.vars() : withTimes(fan.vars())))
                .toList();
        fans.forEach(fan -> fan.script().requireVariables(fan.variables().keySet()));

        String intro = (crowd == null ? "The fans" : Words.count(size, "fan")) + " will run " + script.name() + " on "
                + engine.product() + " at " + isolation + ".";
        return Library.on(
                new Scenario(
                                base.story(),
                                base.venue(),
                                base.database().with(isolation, pool),
                                base.clock(),
                                vars,
                                fans,
                                base.order(),
                                crowd,
                                base.judging())
                        .retold("Your settings", intro),
                engine);
    }

    private Map<String, Object> withTimes(Map<String, Object> vars) {
        Map<String, Object> all = new HashMap<>(vars);
        all.putAll(
                Map.of("think", Durations.format(think), "pay", Durations.format(pay), "hold", Durations.format(hold)));
        return Map.copyOf(all);
    }
}
