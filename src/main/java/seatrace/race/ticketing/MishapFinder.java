package seatrace.race.ticketing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import seatrace.trace.Ending;
import seatrace.trace.Event;
import seatrace.trace.Mishap;
import seatrace.trace.Series;
import seatrace.trace.Ticket;
import seatrace.trace.history.FanState;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.SeatLog;

/** Holds each fan's wish against the committed rows. */
public final class MishapFinder {
    private static final Set<String> CHARGES = Set.of("charge", "payment", "pay");
    private static final Pattern PICKS_OWN_SEAT = Pattern.compile("\\bas seat\\b");

    private final Moment end;
    private final History history;
    private final Set<String> withCounterTicket;
    private final boolean anySeatUntouched;
    private final Map<String, Habits> habitsByScript = new HashMap<>();
    private final Map<Mishap.Kind, List<String>> fansByKind = new EnumMap<>(Mishap.Kind.class);

    /** What a script is after, read off its text. */
    private record Habits(boolean buys, boolean fromCounter, boolean fromSeats, boolean anySeat) {
        static Habits of(Event.ScriptLoaded script) {
            String sql = script.lowerCaseText();
            return new Habits(
                    sql.contains("into tickets"),
                    sql.contains("seats_left"),
                    sql.matches(".*\\b(from|update) seats\\b.*"),
                    PICKS_OWN_SEAT.matcher(sql).find());
        }
    }

    private MishapFinder(Moment end) {
        this.end = end;
        history = end.history();
        withCounterTicket = end.counterTickets().stream().map(Ticket::fan).collect(Collectors.toSet());
        anySeatUntouched = history.venue().seats().stream().anyMatch(seat -> stayedFree(seat.id(), history.start()));
    }

    /** {@code accepted} are the keys of the kinds that the scenario means to happen. */
    public static List<Mishap> of(Moment end, Set<String> accepted) {
        MishapFinder review = new MishapFinder(end);
        end.history().arrivals().upTo(end.time()).stream().distinct().forEach(review::judge);
        return review.fansByKind.entrySet().stream()
                .filter(found -> !accepted.contains(found.getKey().key()))
                .map(found -> new Mishap(
                        found.getKey(),
                        found.getValue().size(),
                        found.getValue().stream().limit(2).toList()))
                .toList();
    }

    private void judge(String fan) {
        List<FanState> log = history.fan(fan).upTo(end.time());
        FanState last = log.get(log.size() - 1);
        if (!(last.cause() instanceof Event.FanEnded ended)) {
            return;
        }
        List<String> wants = last.run().wants();
        List<String> owned = end.seatsOf(fan);
        Habits habits = habitsByScript.computeIfAbsent(
                last.run().script().name(), name -> Habits.of(last.run().script()));
        if (!owned.isEmpty()) {
            Set<String> everWanted =
                    log.stream().flatMap(state -> state.run().wants().stream()).collect(Collectors.toSet());
            note(
                    Mishap.Kind.HALF_PAIR,
                    fan,
                    wants.size() > 1 && !owned.containsAll(wants) && !Collections.disjoint(owned, wants));
            note(Mishap.Kind.OTHER_SEAT, fan, !everWanted.isEmpty() && !everWanted.containsAll(owned));
        } else if (!withCounterTicket.contains(fan)) {
            note(Mishap.Kind.PAID_NO_SEAT, fan, isOutOfPocket(log, ended.ending()));
            note(
                    Mishap.Kind.FALSE_SELL_OUT,
                    fan,
                    ended.ending() == Ending.GAVE_UP && habits.buys() && wasThereToBuy(last.run(), habits));
        }
    }

    /** A script that gives up after {@code \await pay} has refused the payment; one that runs on has taken it. */
    private boolean isOutOfPocket(List<FanState> log, Ending ending) {
        int charged = 0;
        int refunded = 0;
        boolean wentToPay = false;
        for (FanState state : log) {
            if (state.cause() instanceof Event.EffectDone effect) {
                charged += CHARGES.contains(effect.name()) ? 1 : 0;
                refunded += effect.name().equals("refund") ? 1 : 0;
            }
            wentToPay |= state.cause() instanceof Event.StepFinished
                    && state.scriptLine().verb().matches("pay(ing)?");
        }
        boolean paid =
                (wentToPay && ending == Ending.DONE) || end.hadSeat(log.get(0).fan());
        return Math.max(charged, paid ? 1 : 0) > refunded;
    }

    private boolean wasThereToBuy(FanState.ScriptRun run, Habits habits) {
        if (habits.fromCounter()) {
            return end.stock().left() > 0;
        }
        return habits.fromSeats()
                && ((habits.anySeat() || run.wants().isEmpty())
                        ? anySeatUntouched
                        : run.wants().stream().allMatch(seat -> stayedFree(seat, firstStep(run))));
    }

    private long firstStep(FanState.ScriptRun run) {
        Series<FanState> log = history.fan(run.fan());
        int index = log.countAt(run.since());
        while (index < log.size() - 1 && !(log.get(index).cause() instanceof Event.StepStarted)) {
            index++;
        }
        return log.time(Math.min(index, log.size() - 1));
    }

    /** The feed is a moment behind the commits, so only a seat that never changed again is known to have been free. */
    private boolean stayedFree(String seat, long since) {
        Series<SeatLog.Change> changes = history.seat(seat).changes();
        return changes.countAt(since) == changes.countAt(end.time())
                && history.at(since).state(seat) == Moment.SeatState.FREE
                && end.tickets(seat).isEmpty();
    }

    private void note(Mishap.Kind kind, String fan, boolean happened) {
        if (happened) {
            fansByKind.computeIfAbsent(kind, key -> new ArrayList<>()).add(fan);
        }
    }
}
