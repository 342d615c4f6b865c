package seatrace.draw.stage;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextBlock;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.ByHand;
import seatrace.draw.pane.PaneBrush;

/** The goal over the stage: a dot for each of the series, what to do or how it came out, and the button that goes on. */
public final class GoalBanner {
    public static final double HEIGHT = 42;

    private static final double DOT = 17;

    private GoalBanner() {}

    public static String describe(ByHand.Goal goal) {
        return ". Goal " + (goal.index() + 1) + " of " + goal.met().size() + ": " + goal.words();
    }

    public static void draw(PaneBrush brush, Box box, ByHand.Goal goal) {
        brush.painter.keyed("goal", () -> {
            boolean met = goal.standing() == ByHand.Standing.MET;
            brush.fill(box, Spacing.RADIUS_PANE, met ? Tone.GOOD : Tone.WASH);
            Tone ink = met ? Tone.ON_COLOUR : Tone.INK;
            for (int i = 0; i < goal.met().size(); i++) {
                Point at = new Point(box.x() + DOT * (i + 1), box.centreY());
                double size = i == goal.index() ? 16 : 12;
                Box dot = Box.around(at.x(), at.y(), size, size);
                if (goal.met().get(i)) {
                    brush.fill(dot, size, met ? ink : Tone.GOOD);
                    Glyphs.tick(brush, at, size * 0.62, met ? Tone.GOOD : Tone.ON_COLOUR);
                } else {
                    brush.frame(
                            dot,
                            size,
                            met || i == goal.index() ? ink : Tone.OUTLINE,
                            i == goal.index() ? 2.4 : 1.4,
                            false);
                }
            }
            double taken = goal.button().isEmpty() ? 0 : button(brush, box, goal.button());
            Box room = box.inset(2, taken + Spacing.MEDIUM, 2, DOT * (goal.met().size() + 1));
            TextBlock words = TextBlock.fit(brush, goal.words(), TextStyle.bold(19), 12, room);
            words.draw(brush, room.x(), room.centreY() - words.height() / 2, 0, ink);
        });
    }

    /** Returns the width that it took. */
    private static double button(PaneBrush brush, Box banner, String label) {
        TextStyle style = TextStyle.bold(15);
        double width = brush.width(label, style) + 44;
        Box button = new Box(banner.right() - width - 10, banner.y() + 8, width, banner.height() - 16);
        brush.fill(button, button.height(), Tone.PANEL);
        HandMarks.ring(brush, button.inset(3), button.height());
        brush.text(label, button.x() + 14, button.centreY(), style, Tone.INK);
        HandMarks.pointer(brush, new Point(button.right() - 22, button.centreY()));
        brush.spot(button.inset(-6), new HitTarget.OnGoalButton());
        return width + 14;
    }
}
