package seatrace.app.talk;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import seatrace.io.Block;
import seatrace.io.SlideText;
import seatrace.scenario.Crowd;
import seatrace.scenario.Cue;
import seatrace.scenario.Scenario;
import seatrace.scenario.Segment;
import seatrace.scenario.Talk;

/** How long a talk takes to give, judged from its file alone. All figures are seconds, and docs/presenting.md lists them. */
public final class Estimate {
    private static final double WORD = 0.5;
    private static final int SLIDE = 15;
    private static final int PHOTO = 20;
    private static final int OPENING_AND_VERDICT = 25;
    private static final int STEP = 8;
    private static final int QUESTION = 20;
    private static final int CROWD = 30;
    private static final int FIGURE = 60;
    private static final int ROOM = 120;
    private static final int CHALLENGE = 8 * 60;

    /** A part's time is rounded to this, so that the total is the sum of what the list shows. */
    private static final int GRAIN = 10;

    private static final Pattern SPOKEN = Pattern.compile("[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]{1,2}|\\S+");

    /** When each part begins, and last when the talk ends. */
    private final List<Long> starts = new ArrayList<>(List.of(0L));

    public Estimate(Talk talk) {
        for (Talk.Part part : talk.parts()) {
            double seconds = spoken(part.notes())
                    + part.segments().stream().mapToDouble(Estimate::seconds).sum();
            starts.add(total() + Math.max(1, Math.round(seconds / GRAIN)) * GRAIN);
        }
    }

    public long total() {
        return starts.get(starts.size() - 1);
    }

    public long startOf(int part) {
        return starts.get(part);
    }

    public long lengthOf(int part) {
        return starts.get(part + 1) - starts.get(part);
    }

    /** By how much a speaker who is at this part is late, or early if negative. Within the part's own time, it is 0. */
    public long lateness(int part, long used) {
        return used - Math.max(startOf(part), Math.min(used, startOf(part + 1)));
    }

    /** As in "12:05". */
    public static String clock(long seconds) {
        return seconds / 60 + (seconds % 60 < 10 ? ":0" : ":") + seconds % 60;
    }

    /** As in "40 min". */
    public static String minutes(long seconds) {
        return Math.max(1, Math.round(seconds / 60.0)) + " min";
    }

    private static double seconds(Segment segment) {
        if (segment instanceof Segment.PlainSlide slide) {
            return SLIDE
                    + PHOTO * slide.photos().size()
                    + spoken(slide.title())
                    + SlideText.read(slide.text()).blocks().stream()
                            .map(Block::plain)
                            .mapToDouble(Estimate::spoken)
                            .sum();
        }
        if (segment instanceof Segment.Variant race) {
            Scenario scenario = race.variant().scenario();
            return race.lesson().challenge() != null
                    ? (double) CHALLENGE / race.lesson().variants().size()
                    : race(scenario) + QUESTION * questions(scenario);
        }
        if (segment instanceof Segment.Sides sides) {
            return sides.variants().stream()
                    .mapToDouble(variant -> race(variant.scenario()))
                    .max()
                    .orElse(0);
        }
        return segment instanceof Segment.Invite ? ROOM : FIGURE;
    }

    private static double race(Scenario scenario) {
        Crowd crowd = scenario.crowd();
        if (crowd == null) {
            return OPENING_AND_VERDICT + STEP * steps(scenario);
        }
        double arriving = Math.min(ROOM, crowd.over().toMillis() / 1000.0);
        return OPENING_AND_VERDICT + (scenario.isRound() ? ROOM : CROWD + arriving);
    }

    /** The fans run to the end of their scripts, whatever the order leaves out. */
    private static long steps(Scenario scenario) {
        long written = scenario.fans().stream()
                .flatMap(fan -> fan.script().lines().stream())
                .filter(line -> line.action().isStep())
                .count();
        long ordered = scenario.order().stream()
                .filter(cue -> !cue.stepper().isEmpty())
                .count();
        long others = scenario.order().stream()
                .filter(cue -> cue.stepper().isEmpty() && !(cue instanceof Cue.Ask || cue instanceof Cue.FocusOn))
                .count();
        return Math.max(written, ordered) + others;
    }

    private static long questions(Scenario scenario) {
        return (scenario.story().question().isEmpty() ? 0 : 1)
                + scenario.order().stream().filter(Cue.Ask.class::isInstance).count();
    }

    private static double spoken(String text) {
        return WORD * SPOKEN.matcher(text).results().count();
    }
}
