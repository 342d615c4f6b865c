package seatrace.draw.slide;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Event;
import seatrace.trace.history.Moment;
import seatrace.trace.history.Question;

/** A question's choices, marked so that the room can call them out, and then which of them came true. */
public final class ChoicesPane {
    private static final double LARGEST = 28;
    private static final double SMALLEST = 12;
    private static final double LEADING = 1.2;

    private ChoicesPane() {}

    /** The choices are on show on the question's step and the answer's. They give way to a crowd as soon as it moves. */
    public static Optional<Question> shown(Moment moment) {
        return moment.question()
                .filter(question -> moment.beat().kind() == Event.Beat.Kind.ANSWER
                        || (moment.step() == question.step()
                                && (!moment.history().hasCrowd()
                                        || moment.time()
                                                == moment.history().beats().time(question.step()))));
    }

    static void draw(PaneBrush brush, Box box) {
        shown(brush.moment).ifPresent(question -> draw(brush, box.inset(1), question));
    }

    private static void draw(PaneBrush brush, Box box, Question question) {
        boolean strip = box.width() > 4 * box.height();
        Box rest = box;
        // An answer that comes later needs its question again.
        if (brush.moment.step() > question.step() + 1
                || (question.revealed() && brush.moment.history().hasCrowd())) {
            Box heading = box.top(strip ? 24 : 64).inset(0, Spacing.TINY, Spacing.TINY, Spacing.TINY);
            TextStyle style = TextStyle.bold(16);
            brush.lines(
                    brush.wrap(question.text(), style, heading.width(), strip ? 1 : 3),
                    heading.x(),
                    heading.centreY(),
                    style,
                    Tone.MUTED);
            rest = box.inset(heading.height() + Spacing.TINY, 0, 0, 0);
        }
        tiles(brush, rest, question, strip);
    }

    private static void tiles(Brush brush, Box box, Question question, boolean strip) {
        int count = question.choices().size();
        int columns = strip ? (count > 4 ? 3 : count) : count > 4 ? 2 : 1;
        List<Box> tiles = IntStream.range(0, count)
                .mapToObj(i -> box.cell(i, columns, (count + columns - 1) / columns, Spacing.SMALL))
                .toList();
        boolean tallied = question.votes().size() == count;
        double forVotes = tallied ? Math.min(64, tiles.get(0).width() * 0.16) : 0;
        double size = sizeFor(brush, question.choices(), tiles.get(0).inset(0, forVotes, 0, 0));
        for (int i = 0; i < count; i++) {
            Box tile = tiles.get(i);
            brush.spot(tile, new HitTarget.OnChoice(i));
            tile(brush, tile.inset(0, forVotes, 0, 0), question, i, size);
            if (tallied) {
                votes(brush, tile.inset(0, 0, 0, tile.width() - forVotes + Spacing.TINY), question, i);
            }
        }
    }

    private static int total(Question question) {
        return question.votes().stream().mapToInt(Integer::intValue).sum();
    }

    /** The count, in a column that is filled to the choice's share of the votes. */
    private static void votes(Brush brush, Box box, Question question, int index) {
        int votes = question.votes().get(index);
        brush.frame(box.inset(0.5), Spacing.RADIUS_TILE, Tone.LINE, 1, false);
        brush.fill(box.foot(box.height() * votes / Math.max(1, total(question))), Spacing.RADIUS_TILE, Tone.HELD);
        TextStyle style = TextStyle.bold(Math.max(SMALLEST, Math.min(box.height() * 0.5, box.width() * 0.4)));
        Box pill = Box.around(box.centreX(), box.centreY(), box.width() - Spacing.SMALL, style.size() * 1.3);
        brush.fill(pill, Spacing.RADIUS_TILE, Tone.PANEL);
        brush.centred(Integer.toString(votes), box.centreX(), box.centreY(), style, Tone.INK);
    }

    /** One size for all, so that none stands out. */
    private static double sizeFor(Brush brush, List<String> choices, Box tile) {
        double size = Math.floor(Math.max(SMALLEST, Math.min(LARGEST, tile.height() * 0.6)));
        while (size > SMALLEST && !allFit(brush, choices, tile, size)) {
            size--;
        }
        return size;
    }

    private static boolean allFit(Brush brush, List<String> choices, Box tile, double size) {
        TextStyle style = TextStyle.bold(size);
        double room = room(tile, size);
        int most = mostLines(tile, size);
        return choices.stream()
                .allMatch(choice -> brush.wrap(choice, style, room, most + 1).size() <= most
                        && Stream.of(choice.split(" ")).allMatch(word -> brush.width(word, style) <= room));
    }

    private static double room(Box tile, double size) {
        return tile.width() - 3.5 * size;
    }

    private static int mostLines(Box tile, double size) {
        return Math.max(1, (int) ((tile.height() - Spacing.SMALL) / (size * LEADING)));
    }

    private static void tile(Brush brush, Box tile, Question question, int index, double size) {
        String choice = question.choices().get(index);
        boolean right = question.right().contains(choice);
        Tone ink = right ? Tone.ON_COLOUR : question.revealed() ? Tone.MUTED : Tone.INK;
        brush.fill(tile, Spacing.RADIUS_TILE, right ? Tone.GOOD : question.revealed() ? Tone.PANEL : Tone.WASH);
        if (!right) {
            brush.frame(tile.inset(0.5), Spacing.RADIUS_TILE, question.revealed() ? Tone.LINE : Tone.OUTLINE, 1, false);
        }
        TextStyle style = TextStyle.bold(size);
        brush.text(Question.mark(index), tile.x() + 0.55 * size, tile.centreY(), style, right ? ink : Tone.MUTED);
        List<String> lines = brush.wrap(choice, style, room(tile, size), mostLines(tile, size));
        for (int i = 0; i < lines.size(); i++) {
            double middle = tile.centreY() + (i - (lines.size() - 1) / 2.0) * size * LEADING;
            brush.text(lines.get(i), tile.x() + 2 * size, middle, style, ink);
        }
        Point mark = new Point(tile.right() - 0.85 * size, tile.centreY());
        if (right) {
            Glyphs.tick(brush, mark, size, ink);
        } else if (question.revealed()) {
            Glyphs.cross(brush, mark, size * 0.5, ink);
        }
    }

    static String describe(Moment moment) {
        return shown(moment)
                .map(question -> IntStream.range(0, question.choices().size())
                        .mapToObj(i -> Question.mark(i) + " "
                                + question.choices().get(i)
                                + (i < question.votes().size()
                                        ? ", " + Words.count(question.votes().get(i), "vote")
                                        : "")
                                + (question.right().contains(question.choices().get(i)) ? " (right)" : ""))
                        .collect(Collectors.joining("; ")))
                .orElse("");
    }
}
