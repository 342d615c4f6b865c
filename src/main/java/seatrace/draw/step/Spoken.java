package seatrace.draw.step;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import seatrace.draw.stage.Statement;
import seatrace.draw.story.StepText;
import seatrace.io.Words;
import seatrace.trace.Event;
import seatrace.trace.ScriptLine;
import seatrace.trace.Series;
import seatrace.trace.Wait;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Moment;
import seatrace.trace.history.Step;

/**
 * The one statement that a slide shows.
 *
 * @param fan who sends it
 * @param text on one line, with its values
 * @param result what came of it, or "next" for one that is yet to be sent; it may be empty
 * @param trouble whether it waits or has failed
 */
public record Spoken(String fan, String text, Clause lit, String result, boolean trouble) {
    private static final String NEXT = "next";

    /** A step has its own, a question has the one that it is about, and the closing words have the one that decided. */
    public static Optional<Spoken> of(Moment moment) {
        if (moment.history().hasCrowd()) {
            return Optional.empty();
        }
        List<Step> steps = moment.steps(moment.namedFans());
        Series<Event.Beat> beats = moment.history().beats();
        boolean movedOn = !steps.isEmpty()
                && beats.size() > 0
                && steps.get(steps.size() - 1).sentAt() > beats.time(moment.step());
        return switch (movedOn ? Event.Beat.Kind.STEP : moment.beat().kind()) {
            case OPENING, VERDICT -> Optional.empty();
            case STEP, SAY, ANSWER -> current(moment).map(step -> sent(moment, step));
            case QUESTION -> asked(moment, steps);
            case CLOSING ->
                steps.stream()
                        .map(step -> spoken(step, "", false))
                        .filter(spoken -> spoken.lit().weight() != Clause.Weight.NONE)
                        .min(Comparator.comparing(spoken -> spoken.lit().weight()));
        };
    }

    /** The statement that was sent or answered in this step. */
    static Optional<Step> current(Moment moment) {
        long began = moment.latestStepBegan();
        return Statement.current(moment)
                .filter(step -> step.sentAt() > began || (step.isAnswered() && step.answeredAt() > began));
    }

    /** One that waits, or else the next to be sent. */
    private static Optional<Spoken> asked(Moment moment, List<Step> steps) {
        Optional<Step> next = moment.history().last().steps(moment.namedFans()).stream()
                .filter(step -> step.sentAt() > moment.time())
                .findFirst();
        return steps.stream()
                .filter(step -> waitOf(moment, step).isPresent())
                .reduce((earlier, later) -> later)
                .map(step -> sent(moment, step))
                .or(() -> next.map(step -> spoken(step, NEXT, false)));
    }

    private static Optional<Wait> waitOf(Moment moment, Step step) {
        return step.isAnswered() || !step.sequels().isEmpty()
                ? Optional.empty()
                : moment.fan(step.fan()).map(FanState::blocked);
    }

    private static Spoken sent(Moment moment, Step step) {
        if (waitOf(moment, step).isPresent()) {
            return spoken(step, "waits", true);
        }
        String result = Statement.result(step);
        // The one row that a fan read is in its bubble.
        return spoken(
                step,
                StepText.isRead(step) && result.equals("1 row") ? "" : result,
                step.failed().isPresent());
    }

    private static Spoken spoken(Step step, String result, boolean trouble) {
        String text = StepText.sql(step).strip().replaceAll("[\\s\\u00a0]+", " ");
        Clause lit = step.line().kind() == ScriptLine.Kind.SQL || step.line().kind() == ScriptLine.Kind.REDIS
                ? Clause.in(text, step.dialect())
                : Clause.NONE;
        return new Spoken(step.fan(), text, lit, result, trouble);
    }

    /** In about so many characters, if it has more. The beginning and the lit clause stay. */
    Spoken within(int most) {
        if (text.length() <= most) {
            return this;
        }
        if (lit.to() == 0) {
            return new Spoken(fan, beginning(text, most), lit, result, trouble);
        }
        String after = text.substring(lit.to());
        String clause = beginning(text.substring(lit.from(), lit.to()), Math.max(most * 2 / 3, most - lit.from() - 2));
        String head = text.substring(0, lit.from());
        int room = most - clause.length() - Math.min(2, after.length());
        head = head.length() <= room ? head : beginning(head, room - 1) + " ";
        String tail = clause.endsWith("…") ? "" : beginning(after, most - head.length() - clause.length());
        return new Spoken(
                fan,
                head + clause + tail,
                new Clause(lit.weight(), head.length(), head.length() + clause.length()),
                result,
                trouble);
    }

    /** Whole words where it can. */
    private static String beginning(String text, int most) {
        if (text.length() <= most) {
            return text;
        }
        int space = text.lastIndexOf(' ', Math.max(0, most - 2));
        return space > most / 2 || most < 12 ? text.substring(0, Math.max(0, space)) + " …" : Words.cut(text, most);
    }

    public String describe() {
        return fan + ", " + text + (result.isEmpty() ? "" : " (" + result + ")");
    }
}
