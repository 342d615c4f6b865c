package seatrace.draw.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import seatrace.draw.pane.View;
import seatrace.trace.LockTarget;
import seatrace.trace.Series;
import seatrace.trace.Ticketing;
import seatrace.trace.Wait;
import seatrace.trace.history.Count;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.TableRows;

/** Chooses the fans and the rows that the timeline has room for. */
record Lanes(List<String> fans, List<LockTarget> targets, int otherFans) {
    private static final int LOOK_BACK = 400;
    private static final int ROWS_LOOKED_AT = 24;
    private static final long STEADY_MICROS = 500_000;

    static Lanes choose(Moment moment, View view, Ruler ruler, int room) {
        History history = moment.history();
        Set<String> fans = new LinkedHashSet<>(List.of(view.fan(), view.you()));
        Set<LockTarget> targets = new LinkedHashSet<>(List.of(Ticketing.seat(view.seat())));
        moment.fan(view.fan()).ifPresent(fan -> targets.addAll(wantedBy(fan)));
        fans.addAll(moment.namedFans());
        long until = Math.min(moment.time(), ruler.endTime());
        // A large crowd would change the lanes on every frame, so choose them only twice a second.
        if (history.header().crowd() > 1000 && history.axis().elapsed(until) > STEADY_MICROS) {
            until -= history.axis().elapsed(until) % STEADY_MICROS;
        }
        if (history.axis().inSeconds()) {
            fans.addAll(fansInvolvedWith(Ticketing.seat(view.seat()), history.at(until)));
            for (long at : latest(history.highlights(), ruler.startTime(), until)) {
                Highlight highlight = history.highlights().at(at).orElseThrow();
                Moment then = history.at(at);
                Wait wait = then.graph().waitOf(highlight.fan()).orElse(null);
                LockTarget target = highlight.target();
                if (wait != null) {
                    targets.add(wait.target());
                    fans.addAll(List.of(wait.blockers().get(0), wait.waiter()));
                } else if (target != null) {
                    targets.add(target);
                    fans.addAll(fansInvolvedWith(target, then));
                }
            }
            latest(history.arrivals(), 0, until)
                    .forEach(at -> fans.add(history.arrivals().at(at).orElseThrow()));
            latest(history.touched(), 0, until)
                    .forEach(at -> targets.add(history.touched().at(at).orElseThrow()));
            changedRows(history.at(until), history.start()).forEach(targets::add);
        } else {
            // Every row of the whole race, so that no lane appears or moves from one step to the next. Those waited for
            // come first.
            history.highlights().upTo(history.end()).stream()
                    .limit(LOOK_BACK)
                    .filter(highlight -> highlight.kind() == Highlight.Kind.WAIT)
                    .flatMap(highlight -> history.fan(highlight.fan()).upTo(history.end()).stream())
                    .flatMap(state -> Stream.ofNullable(state.blocked()))
                    .forEach(wait -> targets.add(wait.target()));
            history.touched().upTo(history.end()).stream().limit(LOOK_BACK).forEach(targets::add);
            changedRows(history.last(), history.start()).forEach(targets::add);
            if (history.header().showsSeats()) {
                moment.namedFans().forEach(fan -> moment.fan(fan).ifPresent(state -> targets.addAll(wantedBy(state))));
            }
        }
        if (history.header().showsCounter()) {
            targets.add(Ticketing.COUNTER);
        }
        fans.removeIf(fan -> moment.fan(fan).isEmpty());
        targets.removeIf(target -> history.seatOf(target).isEmpty()
                && !(target instanceof LockTarget.RedisKey)
                && !history.header().isCounter(target)
                && history.locksOn(target).size() == 0
                && !(target instanceof LockTarget.Row row
                        && history.last().table(row.table()).find(row).isPresent()));
        int forFans = Math.min(fans.size(), Math.max(room - Math.min(targets.size(), Math.max(1, room * 2 / 5)), 1));
        boolean hasOthersLane = moment.count(Count.FANS) > forFans && forFans > 1;
        List<String> chosen = fans.stream()
                .sorted(Comparator.comparing(fan -> !fan.equals(view.fan())
                        && !history.round().isPerson(fan)
                        && history.round().began()))
                .limit(hasOthersLane ? forFans - 1 : forFans)
                .sorted(Comparator.comparingLong(fan -> history.fan(fan).time(0)))
                .toList();
        List<LockTarget> rows = targets.stream()
                .limit(Math.max(0, room - forFans))
                .sorted(Comparator.comparingInt((LockTarget target) -> history.seatOf(target)
                                .map(history.venue()::indexOf)
                                .orElse(-1))
                        .thenComparing(moment::nameOf))
                .toList();
        return new Lanes(chosen, rows, hasOthersLane ? moment.count(Count.FANS) - chosen.size() : 0);
    }

    /** The last few rows of the scenario's own tables to have changed, with those that were updated before those that are new. */
    static Stream<LockTarget> changedRows(Moment moment, long since) {
        return moment.history().header().tables().stream()
                .flatMap(
                        table -> moment.table(table.name()).versionsSince(since).limit(ROWS_LOOKED_AT))
                .sorted(Comparator.comparing(
                                (TableRows.Row version) -> version.before().isEmpty())
                        .thenComparingLong(TableRows.Row::changedAt))
                .<LockTarget>map(TableRows.Row::id)
                .distinct();
    }

    private static List<LockTarget.Row> wantedBy(FanState fan) {
        return fan.run().wants().stream().map(Ticketing::seat).toList();
    }

    private static List<String> fansInvolvedWith(LockTarget target, Moment moment) {
        String seat = moment.history().seatOf(target).orElse("");
        List<String> parties = new ArrayList<>(moment.owners(seat));
        parties.addAll(moment.history().seat(seat).expiries().upTo(moment.time()));
        moment.locksOn(target).forEach(lock -> parties.add(lock.holder()));
        moment.graph().waits().stream()
                .filter(wait -> wait.target().equals(target))
                .forEach(wait -> parties.add(wait.waiter()));
        return parties;
    }

    /** The times of the last few values in a stretch, newest first. */
    private static List<Long> latest(Series<?> series, long from, long to) {
        List<Long> times = new ArrayList<>();
        for (int i = series.countAt(to) - 1; i >= 0 && times.size() < 24 && series.time(i) >= from; i--) {
            times.add(series.time(i));
        }
        return times;
    }
}
