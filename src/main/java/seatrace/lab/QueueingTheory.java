package seatrace.lab;

/** What queueing theory expects of one row under Poisson arrivals, by its load ρ = λt. Times are in windows. */
public final class QueueingTheory {
    private QueueingTheory() {}

    /** The usual estimate of conflicts: that anybody else arrives within the window. It counts losers as writers. */
    public static double usualConflicts(double load) {
        return 1 - Math.exp(-load);
    }

    /** With no retries, one fan wins in each stretch from a commit to the next, and all the others in it lose. */
    public static double conflicts(double load, boolean exponential) {
        if (!exponential || load == 0) {
            return load / (1 + load);
        }
        // The stretch outlasts s if nobody who came within it has finished by then.
        double step = 0.01;
        double stretch = 0;
        for (double s = step / 2; s < 12; s += step) {
            stretch += step * Math.exp(-load * (s - 1 + Math.exp(-s)));
        }
        return 1 - 1 / (load * stretch + Math.exp(-load * 11));
    }

    /** A floor: it takes others' commits to be spread evenly, where retries bunch them. */
    public static double leastAttempts(double load, boolean exponential) {
        return !exponential ? Math.exp(load) : load < 1 ? 1 / (1 - load) : Double.POSITIVE_INFINITY;
    }

    /** M/M/1 for an exponential window, and M/D/1 for a fixed one. */
    public static double lockWait(double load, boolean exponential) {
        return load >= 1 ? Double.POSITIVE_INFINITY : load / (1 - load) / (exponential ? 1 : 2);
    }
}
