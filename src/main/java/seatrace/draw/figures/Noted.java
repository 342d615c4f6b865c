package seatrace.draw.figures;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;

/** A slide's figure, over a note on how it was measured or what it leaves out. The note may be empty. */
public record Noted(Figure figure, String note, Theme theme) implements Figure {
    private static final TextStyle USUAL = TextStyle.plain(16);

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        if (note.isEmpty()) {
            return figure.draw(painter, box);
        }
        Brush brush = new Brush(painter, theme);
        TextStyle style = brush.wrap(note, USUAL, box.width(), 3).size() > 2 ? TextStyle.BODY : USUAL;
        List<String> lines = brush.wrap(note, style, box.width(), 4);
        Box foot = box.foot(lines.size() * (style.size() + 2));
        brush.lines(lines, foot.x(), foot.centreY(), style, Tone.MUTED);
        return figure.draw(painter, box.inset(0, 0, foot.height() + 14, 0));
    }

    @Override
    public String describe() {
        return figure.describeWhole() + (note.isEmpty() ? "" : ". " + note);
    }
}
