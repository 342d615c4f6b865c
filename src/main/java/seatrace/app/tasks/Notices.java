package seatrace.app.tasks;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import seatrace.engine.ServerException;
import seatrace.io.BadInputException;
import seatrace.io.Heap;

/** The one message that the window is showing. An error stays until it is dismissed; a remark fades. */
public final class Notices {
    private static final double REMARK_SECONDS = 7;
    private static final double LETTERS_A_SECOND = 8;
    private static final Logger LOG = LoggerFactory.getLogger(Notices.class);

    private String text = "";
    private boolean sticky;
    private double secondsLeft;
    private @Nullable Job job;
    private @Nullable Offer offer;

    /** A button on the message, and what it does. */
    public record Offer(String label, Runnable action) {}

    public void remark(String message) {
        text = message;
        sticky = false;
        offer = null;
        secondsLeft = Math.max(REMARK_SECONDS, message.length() / LETTERS_A_SECOND);
    }

    public void showError(Throwable cause) {
        if (cause instanceof CancellationException) {
            return;
        }
        if (Heap.ranOut(cause)) {
            warn("Seatrace is " + Heap.FULL);
            return;
        }
        boolean explained = cause instanceof BadInputException || cause instanceof ServerException;
        if (!explained) {
            LOG.error("unexpected failure", cause);
        }
        warn(explained ? String.valueOf(cause.getMessage()) : "Seatrace went wrong: " + cause);
    }

    /** A message that stays until it is dismissed. */
    public void warn(String message) {
        text = message;
        sticky = true;
        offer = null;
    }

    /** A warning that stays until it is answered. */
    public void ask(String message, String label, Runnable action) {
        warn(message);
        offer = new Offer(label, action);
    }

    public Optional<Offer> offer() {
        return Optional.ofNullable(offer);
    }

    public void accept() {
        Optional<Offer> accepted = offer();
        dismiss();
        accepted.ifPresent(found -> found.action().run());
    }

    public Job begin(String title) {
        Job begun = new Job(title);
        job = begun;
        return begun;
    }

    /** The running job, which shows in place of the message. */
    public Optional<Job> job() {
        return Optional.ofNullable(job).filter(Job::isRunning);
    }

    public void dismiss() {
        offer = null;
        sticky = false;
        text = "";
    }

    public void dismissRemark() {
        secondsLeft = 0;
    }

    public void tick(double seconds) {
        secondsLeft -= seconds;
        if (!sticky && secondsLeft <= 0) {
            dismiss();
        }
    }

    public String text() {
        return text;
    }

    public boolean isError() {
        return sticky;
    }
}
