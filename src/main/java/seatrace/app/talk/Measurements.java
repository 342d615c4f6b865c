package seatrace.app.talk;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.app.tasks.Experiment;
import seatrace.engine.ServerException;
import seatrace.io.BadInputException;
import seatrace.lab.Runs;
import seatrace.report.PlayedSides;
import seatrace.report.TalkFigures;
import seatrace.scenario.Segment;

/** A talk's figures, measured one at a time in the background and kept once they are whole. */
final class Measurements {
    private static final int MOST_KEPT = 20;

    /** The worker writes it, and the window reads it. */
    static final class Measurement {
        final Segment.Prepared segment;
        volatile TalkFigures.@Nullable Drawing drawing;
        volatile @Nullable PlayedSides sides;
        volatile String progress = "";
        volatile String failure = "";

        Measurement(Segment.Prepared segment) {
            this.segment = segment;
        }
    }

    private final Experiment experiment;
    private final List<Measurement> done = new ArrayList<>();
    private @Nullable Measurement running;

    Measurements(Experiment experiment) {
        this.experiment = experiment;
    }

    /** Starts it, in place of any other, unless it is done or under way. */
    Measurement of(Segment.Prepared segment) {
        return Stream.concat(Stream.ofNullable(running), done.stream())
                .filter(measurement -> measurement.segment.equals(segment))
                .findFirst()
                .orElseGet(() -> start(segment));
    }

    private Measurement start(Segment.Prepared segment) {
        Measurement begun = new Measurement(segment);
        running = begun;
        experiment.start(runs -> measure(begun, runs), whole -> {
            running = null;
            done.add(whole);
            if (done.size() > MOST_KEPT) {
                done.remove(0);
            }
        });
        return begun;
    }

    /** A failure waits to be told until the talk comes to the figure. */
    private static Measurement measure(Measurement into, Runs runs) {
        try {
            if (into.segment instanceof Segment.Sides part) {
                into.sides = PlayedSides.run(part, runs, remark -> {}, words -> into.progress = words);
            } else if (into.segment instanceof Segment.Measured figure) {
                into.drawing = TalkFigures.measure(
                        figure, runs, soFar -> into.drawing = soFar, words -> into.progress = words);
            }
        } catch (RuntimeException e) {
            into.failure = e instanceof BadInputException || e instanceof ServerException
                    ? String.valueOf(e.getMessage())
                    : e.toString();
        }
        return into;
    }

    boolean isRunning(Measurement measurement) {
        return measurement.equals(running);
    }

    void forget(Segment.Prepared segment) {
        cancel();
        done.removeIf(measurement -> measurement.segment.equals(segment));
    }

    void cancel() {
        running = null;
        experiment.cancel();
    }
}
