package seatrace.trace;

import java.util.stream.DoubleStream;
import seatrace.io.Words;

/** One figure over several runs. */
public record Spread(double median, double least, double most) {
    public static Spread of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        int count = sorted.length;
        return new Spread((sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[0], sorted[count - 1]);
    }

    /** Empty where all runs read the same. */
    public String range() {
        return Words.figure(least).equals(Words.figure(most)) ? "" : Words.figure(least) + "–" + Words.figure(most);
    }

    public String words() {
        return Words.figure(median) + (range().isEmpty() ? "" : " (" + range() + ")");
    }
}
