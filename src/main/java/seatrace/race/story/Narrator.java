package seatrace.race.story;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import seatrace.io.Words;
import seatrace.race.fans.Fan;
import seatrace.race.fans.FanScheduler;
import seatrace.race.setup.Recorder;
import seatrace.race.ticketing.MishapFinder;
import seatrace.trace.Event;
import seatrace.trace.Mishap;
import seatrace.trace.Series;
import seatrace.trace.Wait;
import seatrace.trace.history.Count;
import seatrace.trace.history.Deadlock;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Highlight;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;
import seatrace.trace.history.RedisReplicaLogs;
import seatrace.trace.history.SeatLog;

/** Marks the beats of a race and captions each from what the server did. */
public final class Narrator {
    private final Recorder recorder;
    private final FanScheduler floor;
    private final PendingCaptions clauses;
    private final History history;
    private final Set<Highlight.Kind> toldOfCrowd = EnumSet.noneOf(Highlight.Kind.class);
    private final Map<Fan, Long> toldWaiting = new HashMap<>();
    private final Set<String> toldBroken = new HashSet<>();
    private int highlightsTold;
    private int touchesTold;
    private int happeningsReviewed;
    private boolean toldVictim;

    public Narrator(Recorder recorder, FanScheduler floor, PendingCaptions clauses) {
        this.recorder = recorder;
        this.floor = floor;
        this.clauses = clauses;
        history = new History(recorder.trace());
    }

    public synchronized <T> T read(Function<Moment, T> question) {
        history.catchUp();
        return question.apply(history.last());
    }

    public synchronized void say(Event.Beat.Kind kind, String caption) {
        recorder.record(new Event.Beat(kind, caption));
    }

    /** Makes a beat of whatever is untold, if anything is. {@code lead} is whose doing comes first. */
    public synchronized void tell(String lead) {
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
            // A fan's name stays as it was typed, so only our own opening words get a capital.
            say(Event.Beat.Kind.STEP, String.join("; ", parts).replaceFirst("^t(he|hat) ", "T$1 ") + ".");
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
                return Optional.of(fan.name()
                        + (fan.sessions.isEmpty()
                                ? " waits for a connection"
                                : " keeps a connection and waits for another")
                        + ", as the pool of " + history.header().pool() + " is all in use");
            }
            String blockers = Words.list(wait.blockers(), 3);
            boolean cycle = now.graph().edges().stream()
                    .anyMatch(edge -> edge.onCycle() && edge.waiter().equals(fan.name()));
            boolean inQueue = now.locksOn(wait.target()).stream()
                            .noneMatch(lock -> wait.blockers().contains(lock.holder()))
                    && wait.blockers().stream()
                            .allMatch(blocker -> now.graph().waitOf(blocker).isPresent());
            String clause = clauses.authored(
                            fan,
                            "blocked",
                            Map.of("blocker", blockers, "target", spoken(wait.target()), "mode", wait.mode()))
                    .orElse(fan.name()
                            + (inQueue ? " queues behind " + blockers + " for " : " waits for " + blockers + " on ")
                            + spoken(wait.target()));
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
            news.add("the first deadlock ends when the server aborts " + deadlock.victim() + " (" + deadlock.code()
                    + ")");
        }
        now.audit().violations().forEach((rule, count) -> {
            if (count > 0 && !crowd && toldBroken.add(rule)) {
                news.add("that breaks “" + rule + "”");
            }
        });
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
                                + spoken(wait.target()))
                        .orElseThrow();
            case DEADLOCK -> subject + " is caught in a cycle of waits";
            case EXPIRY ->
                subject.startsWith(RedisReplicaLogs.KEY)
                        ? "the key " + subject.substring(RedisReplicaLogs.KEY.length()) + " has expired"
                        : "the hold on " + subject + (then.crowd() > 0 ? " is the first to run out" : " has run out");
            case DOUBLE_SALE ->
                subject.isEmpty()
                        ? "the tickets now outnumber the stock"
                        : subject
                                + (then.crowd() > 0 ? " is the first seat sold twice, to " : " now belongs to ")
                                + Words.list(then.owners(subject), 3);
        };
    }

    private static String spoken(String target) {
        return target.equals("events 1") ? "the counter" : target.startsWith("gap ") ? "the " + target : target;
    }

    /** Reviews the fans' wishes if none is in a script, and something has happened since the last time. */
    public synchronized void review(Set<String> accepted) {
        history.catchUp();
        Moment now = history.last();
        int happenings =
                history.counts(Count.FANS_BUSY).size() + history.touched().size();
        if (now.count(Count.FANS_BUSY) == 0 && happenings != happeningsReviewed && floor.isCrowdOver()) {
            happeningsReviewed = happenings;
            List<Mishap> mishaps = MishapFinder.of(now, accepted);
            if (!mishaps.equals(now.mishaps())) {
                recorder.record(new Event.Reviewed(mishaps));
            }
            if (now.hottest().isEmpty()) {
                HotRowFinder.hottest(history).ifPresent(row -> recorder.record(new Event.Gauged(row)));
            }
        }
    }

    public synchronized void verdict() {
        history.catchUp();
        say(Event.Beat.Kind.VERDICT, VerdictWords.of(history.last()));
    }
}
