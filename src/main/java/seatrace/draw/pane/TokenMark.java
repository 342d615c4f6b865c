package seatrace.draw.pane;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Tone;
import seatrace.trace.ScriptLine;

/** The small sign on a fan's token, and its words in the legend. */
public enum TokenMark {
    NONE("", Tone.PANEL),
    WAITS("blocked", Tone.DANGER),
    WAITS_FOR_POOL("waits for a connection", Tone.OUTLINE),
    RETRIES("retries", Tone.INK),
    PAYS("pays", Tone.HELD),
    PAUSED("paused", Tone.INK),
    VICTIM("victim", Tone.DANGER),
    TICKET("has a ticket", Tone.GOOD),
    NO_LUCK("leaves without", Tone.MUTED);

    private final String words;
    private final Tone ground;

    TokenMark(String words, Tone ground) {
        this.words = words;
        this.ground = ground;
    }

    /** Whether a fan who sleeps or waits at this line is paying. */
    public static boolean isPayment(ScriptLine line) {
        return line.verb().startsWith("pay");
    }

    public String words() {
        return words;
    }

    public void draw(Brush brush, Point at, double size) {
        if (this == NONE) {
            return;
        }
        Box box = Box.around(at.x(), at.y(), this == TICKET ? 1.35 * size : size, this == TICKET ? 0.9 * size : size);
        double round = this == TICKET ? size * 0.16 : size;
        brush.fill(box.inset(-1.2), round + 1, Tone.PANEL);
        brush.fill(box, round, ground);
        switch (this) {
            case WAITS, WAITS_FOR_POOL -> Glyphs.hourglass(brush, at, size * 0.58, Tone.ON_COLOUR);
            case RETRIES -> Glyphs.arrow(brush, Glyphs.arc(at, size * 0.27, 0.2, 1.1), Tone.PANEL, size * 0.085, false);
            case PAYS -> {
                Box card = Box.around(at.x(), at.y(), size * 0.62, size * 0.44);
                brush.fill(card, size * 0.06, Tone.ON_HELD);
                brush.fill(new Box(card.x(), card.y() + size * 0.1, card.width(), size * 0.08), 0, Tone.HELD);
            }
            case PAUSED ->
                List.of(-0.13, 0.13)
                        .forEach(side -> brush.fill(
                                Box.around(at.x() + side * size, at.y(), size * 0.14, size * 0.5), 0, Tone.PANEL));
            case VICTIM -> Glyphs.bolt(brush, at, size * 0.72, Tone.ON_COLOUR);
            case TICKET -> {
                Glyphs.tick(brush, at, size * 0.56, Tone.ON_COLOUR);
                for (double x : List.of(box.x(), box.right())) {
                    brush.fill(Box.around(x, at.y(), size * 0.34, size * 0.34), size, Tone.PANEL);
                }
            }
            default -> Glyphs.cross(brush, at, size * 0.38, Tone.PANEL);
        }
    }
}
