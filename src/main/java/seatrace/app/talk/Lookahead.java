package seatrace.app.talk;

import java.util.List;
import java.util.stream.Stream;
import seatrace.app.play.LessonPlayer;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.race.NextSchema;
import seatrace.scenario.Segment;

/** Gets ready what is about to be shown: the next recording, the next race's schema or figure, and the servers. */
record Lookahead(LessonPlayer player, BackgroundTasks tasks, Measurements measurements, Replays replays) {
    /** How many segments ahead servers are started. MySQL takes several seconds. */
    private static final int AHEAD = 6;

    /** {@code segments} are those after the one that is showing. */
    void prepare(List<Segment> segments) {
        segments.stream()
                .limit(AHEAD)
                .flatMap(segment -> segment instanceof Segment.Replay replay ? Stream.of(replay) : Stream.empty())
                .findFirst()
                .ifPresent(replays::readAhead);
        List<Segment> coming = segments.stream()
                .filter(segment -> segment instanceof Segment.Variant || segment instanceof Segment.Prepared)
                .limit(AHEAD)
                .toList();
        if (coming.isEmpty()) {
            return;
        }
        if (coming.get(0) instanceof Segment.Prepared figure) {
            measurements.of(figure);
            return;
        }
        player.prepareAhead(((Segment.Variant) coming.get(0)).variant().scenario());
        for (Segment segment : coming) {
            for (Segment.Variant next : segment.races()) {
                // A server that cannot start is told of when its race is opened.
                tasks.inParallel(
                        () -> {
                            NextSchema.startServer(
                                    tasks.servers(), next.variant().scenario());
                            return true;
                        },
                        started -> {},
                        error -> {});
            }
        }
    }
}
