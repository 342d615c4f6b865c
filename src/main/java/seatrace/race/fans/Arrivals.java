package seatrace.race.fans;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import seatrace.scenario.Crowd;
import seatrace.scenario.FanPlan;
import seatrace.scenario.Scenario;
import seatrace.scenario.script.Script;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/** Who a crowd is, what each wants and when each comes: the same for the same seed. */
public final class Arrivals {
    /** Beside people, a simulated fan has a number, so that nobody takes it for one of them. */
    public static final String SIMULATED = "Sim #";

    /** {@code nanos} counts from the crowd's release. */
    public record Arrival(long nanos, FanPlan plan, boolean walksAway) {}

    private Arrivals() {}

    public static List<Arrival> of(Crowd crowd, Scenario scenario, Set<String> namesTaken) {
        SplittableRandom random = new SplittableRandom(crowd.seed());
        long[] times = random.doubles(crowd.size())
                .mapToLong(share -> (long) (share * crowd.over().toNanos()))
                .sorted()
                .toArray();
        Venue venue = scenario.venue();
        List<String> choices = crowd.seatChoice() == Crowd.SeatChoice.LISTED
                ? crowd.seats()
                : venue.frontToBack().stream().map(Seat::id).toList();
        boolean pairs = crowd.script().wantsPair();
        List<Arrival> arrivals = new ArrayList<>();
        Script worker = crowd.behaviour().worker();
        if (worker != null) {
            String name = Stream.iterate("Clerk", taken -> taken + "′")
                    .filter(free -> !namesTaken.contains(free))
                    .findFirst()
                    .orElseThrow();
            arrivals.add(new Arrival(0, new FanPlan(name, List.of(), worker, scenario.vars()), false));
        }
        int nameIndex = 0;
        for (int i = 0; i < times.length; i++) {
            double pick = random.nextDouble();
            // Cubed, half of the crowd wants the best eighth of the house.
            String seat = choices.get((int)
                    ((crowd.seatChoice() == Crowd.SeatChoice.FRONT ? pick * pick * pick : pick) * choices.size()));
            String name;
            do {
                name = crowd.behaviour().withRoom() ? SIMULATED + ++nameIndex : CrowdNames.nth(nameIndex++);
            } while (namesTaken.contains(name));
            List<String> wants = pairs ? List.of(seat, partner(seat, crowd, venue)) : List.of(seat);
            arrivals.add(new Arrival(
                    times[i],
                    new FanPlan(name, wants, crowd.script(), scenario.vars()),
                    random.nextDouble() < crowd.behaviour().walkAway()));
        }
        return arrivals;
    }

    /** Listed seats pair off as listed, so that a crowd keeps to them. */
    private static String partner(String seat, Crowd crowd, Venue venue) {
        int index = crowd.seats().indexOf(seat);
        if (crowd.seats().size() < 2) {
            return venue.partnerOf(seat);
        }
        return crowd.seats().get((index ^ 1) < crowd.seats().size() ? index ^ 1 : index - 1);
    }
}
