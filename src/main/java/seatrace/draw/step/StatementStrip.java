package seatrace.draw.step;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextBlock;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;

/** A slide's statement: who sends it, the clause that matters lit, and what came of it. */
public final class StatementStrip {
    /** More than this is not read from a slide. */
    private static final int MOST_CHARACTERS = 90;

    private static final TextStyle LARGEST = new TextStyle(TextStyle.Face.MONO, 22);
    private static final double SMALLEST = 16;
    private static final char TIE = '\u00a0';

    private StatementStrip() {}

    public static void draw(PaneBrush brush, Box box) {
        Spoken.of(brush.moment).ifPresent(spoken -> brush.painter.keyed("statement", () -> draw(brush, box, spoken)));
    }

    private static void draw(PaneBrush brush, Box box, Spoken whole) {
        brush.fill(box, 10, Tone.WASH);
        brush.avatar(whole.fan(), new Point(box.x() + 30, box.centreY()), 18);
        brush.spot(box, new HitTarget.OnFan(whole.fan()));
        TextStyle bold = TextStyle.bold(18);
        double end = brush.rightAligned(
                brush.fit(whole.result(), bold, box.width() * 0.16),
                box.right() - Spacing.LARGE,
                box.centreY(),
                bold,
                whole.trouble() ? Tone.DANGER : Tone.MUTED);
        Box room = box.inset(3, box.right() - end + Spacing.LARGE, 3, 62);

        Spoken spoken = whole.within(MOST_CHARACTERS);
        TextBlock block = fit(brush, spoken, room);
        for (int most = MOST_CHARACTERS; most > 20 && !holds(block, spoken.text()); most -= 10) {
            spoken = whole.within(most);
            block = fit(brush, spoken, room);
        }
        double top = room.centreY() - block.height() / 2;
        light(brush, block, spoken, room.x(), top);
        block.draw(brush, room.x(), top, 0, Tone.INK);
    }

    /** One line if that can be read. Otherwise two, with no break inside the lit clause if that can be helped. */
    private static TextBlock fit(PaneBrush brush, Spoken spoken, Box room) {
        String text = spoken.text();
        return TextBlock.onOneLine(brush, List.of(text), LARGEST, SMALLEST, room)
                .orElseGet(() -> {
                    Clause lit = spoken.lit();
                    String tied = text.substring(0, lit.from())
                            + text.substring(lit.from(), lit.to()).replace(' ', TIE)
                            + text.substring(lit.to());
                    TextBlock block = TextBlock.fit(brush, List.of(tied, text), LARGEST.atMost(18), SMALLEST, room);
                    return new TextBlock(
                            block.lines().stream()
                                    .map(line -> line.replace(TIE, ' '))
                                    .toList(),
                            block.style());
                });
    }

    private static boolean holds(TextBlock block, String text) {
        return String.join("", block.lines()).replace(" ", "").equals(text.replace(" ", ""));
    }

    private static void light(PaneBrush brush, TextBlock block, Spoken spoken, double x, double top) {
        int start = 0;
        double leading = block.height() / Math.max(1, block.lines().size());
        for (int i = 0; i < block.lines().size(); i++) {
            String line = block.lines().get(i);
            start = Math.max(start, spoken.text().indexOf(line, start));
            int from = Math.max(0, spoken.lit().from() - start);
            int to = Math.min(line.length(), spoken.lit().to() - start);
            if (from < to) {
                double left = brush.width(line.substring(0, from), block.style());
                double width = brush.width(line.substring(0, to), block.style()) - left;
                brush.fill(
                        new Box(x + left - 3, top + i * leading, width + 6, leading),
                        Spacing.RADIUS_HIGHLIGHT,
                        Tone.MARK);
            }
            start += line.length();
        }
    }
}
