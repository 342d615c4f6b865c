package seatrace.draw.tables;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Event;
import seatrace.trace.KeyFigure;
import seatrace.trace.history.KeyFigures;
import seatrace.trace.history.Moment;

/** The figures that a lesson is about, large, each over what it came to in the variants that ran before. */
public final class FigureColumn {
    private static final double WIDTH = 205;
    private static final double NARROW = 340;
    private static final double FOOT = 76;
    private static final double LABEL_LINE = 18;
    private static final TextStyle RECALLED = TextStyle.plain(14);

    private FigureColumn() {}

    /** Draws at the right of {@code body}, or the foot of a narrow one, if the race has such figures, and returns the room that is left. */
    public static Box draw(PaneBrush brush, Box body) {
        KeyFigures figures = brush.moment.history().figures();
        int count = Math.min(figures.chosen().size(), (int) (body.height() / 52));
        if (count <= 0) {
            return body;
        }
        // Named fans need the room for what they believe.
        double width = Math.min(WIDTH, body.width() * (brush.moment.history().hasCrowd() ? 0.3 : 0.19));
        // A column of a phone's width would cut its words short.
        boolean atFoot = body.width() < NARROW && body.height() >= 2.5 * FOOT && count <= 2;
        Box column = body.inset(0, 0, 0, body.width() - width);
        Map<KeyFigure, Double> values = figures.at(brush.moment);
        for (int i = 0; i < count; i++) {
            KeyFigure figure = figures.chosen().get(i);
            Double value = values.get(figure);
            tile(
                    brush,
                    atFoot ? body.foot(FOOT).cell(i, count, 1, Spacing.SMALL) : column.cell(i, 1, count, Spacing.SMALL),
                    figure,
                    value == null ? "–" : number(value),
                    figures.others());
        }
        return atFoot ? body.inset(0, 0, FOOT + Spacing.SMALL, 0) : body.inset(0, width + Spacing.MEDIUM, 0, 0);
    }

    /** For a screen reader; empty if the race has none. */
    public static String describe(Moment moment) {
        return moment.history().figures().at(moment).entrySet().stream()
                .map(figure -> ". " + number(figure.getValue()) + " " + KeyFigures.words(figure.getKey(), moment))
                .collect(Collectors.joining());
    }

    private static void tile(
            PaneBrush brush, Box box, KeyFigure figure, String number, List<Event.VariantRecalled> all) {
        brush.fill(box, Spacing.RADIUS_PANE, Tone.WASH);
        Box inside = box.inset(Spacing.TINY, 10, Spacing.TINY, 10);
        List<Event.VariantRecalled> others = all.stream()
                .filter(other -> other.figures().containsKey(figure))
                .limit(Math.max(0, (long) ((inside.height() - 46) / LABEL_LINE)))
                .toList();
        // Variants' names often begin alike, so one that is cut short takes a second line if there is room.
        int each = inside.height() - 46 >= 2 * LABEL_LINE * others.size() ? 2 : 1;
        List<String> recalled = others.stream()
                .flatMap(other -> recalled(brush, other, figure, inside.width(), each).stream())
                .toList();
        double below = LABEL_LINE * (1 + recalled.size());
        double size = Math.min(
                Math.min(54, (inside.height() - below) / 1.2),
                54 * inside.width() / brush.width(number, TextStyle.bold(54)));
        double y = inside.centreY() - below / 2;
        brush.centred(number, inside.centreX(), y, TextStyle.bold(size), Tone.INK);
        // Clear of the tail of a comma.
        y += size * 0.6 + LABEL_LINE / 2;
        brush.centred(
                brush.fit(KeyFigures.words(figure, brush.moment), TextStyle.TITLE, inside.width()),
                inside.centreX(),
                y,
                TextStyle.TITLE,
                Tone.INK);
        for (String line : recalled) {
            y += LABEL_LINE;
            brush.centred(line, inside.centreX(), y, RECALLED, Tone.MUTED);
        }
    }

    /** Another variant's name in at most {@code most} lines, and then its figure, which is never cut. */
    private static List<String> recalled(
            PaneBrush brush, Event.VariantRecalled other, KeyFigure figure, double width, int most) {
        String then = ": " + number(other.figures().getOrDefault(figure, 0.0));
        return (String.join("\n", brush.wrap(other.variant(), RECALLED, width - brush.width(then, RECALLED), most))
                        + then)
                .lines()
                .toList();
    }

    private static String number(double value) {
        return value == Math.rint(value) ? Words.number((long) value) : Words.figure(value);
    }
}
