package seatrace.race;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import seatrace.io.Words;
import seatrace.trace.Count;
import seatrace.trace.Deadlock;
import seatrace.trace.Event;
import seatrace.trace.FanState;
import seatrace.trace.Highlight;
import seatrace.trace.History;
import seatrace.trace.Moment;
import seatrace.trace.SeatLog;
import seatrace.trace.Series;
import seatrace.trace.Wait;

/** Marks the beats of a race and captions each from what the server did. */
final class Narrator {
    private final Recorder recorder;
    private final Floor floor;
    private final Clauses clauses;
    private final History history;
    private final Set<Highlight.Kind> toldOfCrowd = EnumSet.noneOf(Highlight.Kind.class);
    private final Map<Fan, Long> toldWaiting = new HashMap<>();
    private int highlightsTold;
    private int touchesTold;
    private boolean toldVictim;

    Narrator(Recorder recorder, Floor floor, Clauses clauses) {
        this.recorder = recorder;
        this.floor = floor;
        this.clauses = clauses;
        history = new History(recorder.trace());
    }

    synchronized <T> T read(Function<Moment, T> question) {
        history.catchUp();
        return question.apply(history.last());
    }

    synchronized void say(Event.Beat.Kind kind, String caption) {
        recorder.record(new Event.Beat(kind, caption));
    }

    /** Makes a beat of whatever is untold, if anything is. {@code lead} is whose doing comes first. */
    synchronized void tell(String lead) {
        history.catchUp();
        Moment now = history.last();
        Map<String, String> untold = clauses.takeAll();
        for (Fan fan : floor.namedFans()) {
            waiting(fan, now)
                    .ifPresent(clause -> untold.merge(
                            fan.name(), clause, (done, waits) -> fan.selfDriven ? waits : done + "; " + waits));
        }
        List<String> parts = new ArrayList<>();
        Optional.ofNullable(untold.remove(lead)).ifPresent(parts::add);
        now.freshDeadlock().map(deadlock -> untold.remove(deadlock.victim())).ifPresent(parts::add);
        parts.addAll(untold.values());
        parts.addAll(news(now));
        if (!parts.isEmpty()) {
            String sentence = String.join("; ", parts) + ".";
            say(Event.Beat.Kind.STEP, sentence.startsWith("the ") ? "T" + sentence.substring(1) : sentence);
        }
    }

    private Optional<String> waiting(Fan fan, Moment now) {
        synchronized (floor) {
            FanState state = now.fan(fan.name()).orElse(null);
            boolean queued = fan.status == Fan.Status.QUEUED;
            Wait wait = state == null || fan.status != Fan.Status.WORKING ? null : state.blocked();
            if ((!queued && wait == null) || Objects.equals(toldWaiting.put(fan, fan.serial), fan.serial)) {
                return Optional.empty();
            }
            if (wait == null) {
                return Optional.of(fan.name() + " waits for a connection, as the pool of "
                        + history.header().pool() + " is all in use");
            }
            String blockers = Words.list(wait.blockers(), 3);
            boolean cycle = now.graph().edges().stream()
                    .anyMatch(edge -> edge.onCycle() && edge.waiter().equals(fan.name()));
            boolean inQueue = now.locksOn(wait.target()).stream().noneMatch(lock -> wait.blockers().contains(lock.holder()))
                    && wait.blockers().stream().allMatch(blocker -> now.graph().waitOf(blocker).isPresent());
            String clause = clauses.authored(
                            fan, "blocked", Map.of("blocker", blockers, "target", wait.target(), "mode", wait.mode()))
                    .orElse(fan.name() + (inQueue ? " queues behind " + blockers + " for " : " waits for " + blockers + " on ") + wait.target());
            return Optional.of(clause + (cycle ? ", which closes a cycle" : ""));
        }
    }

    /** What no fan's own step accounts for. Of a crowd's doings, only the first of each kind is told. */
    private List<String> news(Moment now) {
        List<String> news = new ArrayList<>();
        boolean crowd = now.crowd() > 0;
        for (; highlightsTold < history.highlights().size(); highlightsTold++) {
            Highlight highlight = history.highlights().get(highlightsTold);
            boolean fansOwn = highlight.kind() == Highlight.Kind.WAIT || highlight.kind() == Highlight.Kind.DEADLOCK;
            if (fansOwn
                    ? crowd && floor.named(highlight.subject()).isEmpty() && toldOfCrowd.add(highlight.kind())
                    : !crowd || toldOfCrowd.add(highlight.kind())) {
                news.add(describe(highlight, history.at(history.highlights().time(highlightsTold))));
            }
        }
        if (crowd && !toldVictim && now.freshDeadlock().isPresent()) {
            toldVictim = true;
            Deadlock deadlock = now.freshDeadlock().orElseThrow();
            news.add("the server breaks a cycle by aborting " + deadlock.victim() + " (" + deadlock.code() + ")");
        }
        Set<String> outside = new LinkedHashSet<>();
        for (; touchesTold < history.touched().size(); touchesTold++) {
            String seat = history.touched().get(touchesTold);
            Series<SeatLog.Change> changes = history.seat(seat).changes();
            long at = history.touched().time(touchesTold);
            int index = changes.countAt(at) - 1;
            if (index >= 0
                    && changes.time(index) == at
                    && !changes.get(index).writer().isEmpty()) {
                outside.add(seat);
            }
        }
        if (!outside.isEmpty()) {
            String writer = history.seat(outside.iterator().next())
                    .changes()
                    .at(now.time())
                    .orElseThrow()
                    .writer();
            news.add((writer.isEmpty() ? "another client" : writer) + " commits a change to " + Words.list(outside, 4));
        }
        return news.stream().distinct().limit(3).toList();
    }

    private String describe(Highlight highlight, Moment then) {
        String subject = highlight.subject();
        return switch (highlight.kind()) {
            case WAIT ->
                then.graph()
                        .waitOf(subject)
                        .map(wait -> subject + " is the first to wait, for " + Words.list(wait.blockers(), 3) + " on "
                                + wait.target())
                        .orElseThrow();
            case DEADLOCK -> subject + " is caught in a cycle of waits";
            case EXPIRY -> "the hold on " + subject + (then.crowd() > 0 ? " is the first to run out" : " has run out");
            case DOUBLE_SALE ->
                subject.isEmpty()
                        ? "the tickets now outnumber the stock"
                        : subject + (then.crowd() > 0 ? " is the first seat sold twice, to " : " now belongs to ") + Words.list(then.owners(subject), 3);
        };
    }

    synchronized void verdict() {
        history.catchUp();
        Moment now = history.last();
        List<String> broken = now.audit().violations().entrySet().stream()
                .filter(rule -> rule.getValue() > 0)
                .map(rule -> "“" + rule.getKey() + "”")
                .toList();
        List<String> oversales = now.oversales();
        StringBuilder text =
                new StringBuilder("The rows show ").append(Words.count(now.count(Count.TICKETS), "ticket"));
        if (now.oversold() > 0) {
            text.append(", ")
                    .append(Words.number(now.oversold()))
                    .append(" too many (")
                    .append(oversales.get(0));
            text.append(oversales.size() > 1 ? ", and " + Words.count(oversales.size() - 1L, "more seat") + ")" : ")");
        } else if (now.count(Count.TICKETS) > 0) {
            text.append(", none oversold");
        } else {
            text = new StringBuilder("The rows show no ticket");
        }
        if (!broken.isEmpty()) {
            text.append(", and ").append(Words.list(broken)).append(broken.size() == 1 ? " is broken" : " are broken");
        }

        for (Map.Entry<String, Integer> effect : now.effects().entrySet()) {
            text.append("; outside the database, ").append(Words.count(effect.getValue(), effect.getKey()));
        }
        say(Event.Beat.Kind.VERDICT, text.append('.').toString());
    }
}
