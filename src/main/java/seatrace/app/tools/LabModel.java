package seatrace.app.tools;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import seatrace.app.tasks.Experiment;
import seatrace.lab.Sweep;

/** The contention lab in the window. */
public final class LabModel {
    private final Experiment experiment;

    private AtomicReference<Sweep> sweep = new AtomicReference<>(Sweep.empty(Sweep.Settings.USUAL));

    public LabModel(Experiment experiment) {
        this.experiment = experiment;
    }

    public void start(Sweep.Settings settings) {
        AtomicReference<Sweep> begun = new AtomicReference<>(Sweep.empty(settings));
        sweep = begun;
        experiment.start(runs -> Sweep.run(runs, settings, begun::set), begun::set);
    }

    public Sweep sweep() {
        return requireNonNull(sweep.get());
    }

    /** The forward key: starts the sweep if it has not run. Returns false, and stops it, once there is anything to see. */
    public boolean forward() {
        if (!sweep().points().isEmpty()) {
            cancel();
            return false;
        }
        if (!experiment.isRunning()) {
            start(sweep().settings());
        }
        return true;
    }

    public boolean isRunning() {
        return experiment.isRunning();
    }

    public void cancel() {
        experiment.cancel();
    }
}
