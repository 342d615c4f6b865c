package seatrace.ui;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import seatrace.lab.Sweep;

/** The contention lab in the window. */
final class Sweeping {
    final Experiment experiment;

    private AtomicReference<Sweep> sweep = new AtomicReference<>(Sweep.empty(Sweep.Settings.USUAL));

    Sweeping(Experiment experiment) {
        this.experiment = experiment;
    }

    void start(Sweep.Settings settings) {
        AtomicReference<Sweep> begun = new AtomicReference<>(Sweep.empty(settings));
        sweep = begun;
        experiment.start(runs -> Sweep.run(runs, settings, begun::set), begun::set);
    }

    Sweep sweep() {
        return requireNonNull(sweep.get());
    }

    /** A clicker's forward. Returns false when there is no more. */
    boolean forward() {
        if (!experiment.isRunning() && sweep().points().isEmpty()) {
            start(sweep().settings());
        }
        return experiment.isRunning();
    }
}
