package seatrace.draw.figures;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;

/** The app's icon: four seats, sold, held, free and locked. */
public record Emblem() implements Picture {
    @Override
    public double scale(double width, double height) {
        return width / 100;
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        Brush brush = new Brush(painter, Theme.DARK);
        brush.fill(new Box(4, 4, 92, 92), 22, Tone.PANEL);
        Box seats = new Box(17, 17, 66, 66);
        List<Tone> grounds = List.of(Tone.SOLD, Tone.HELD, Tone.WASH, Tone.FAN_1);
        for (int i = 0; i < grounds.size(); i++) {
            brush.fill(seats.cell(i, 2, 2, 6), 8, grounds.get(i));
        }
        Glyphs.tick(brush, new Point(32, 32), 17, Tone.ON_COLOUR);
        brush.line(Tone.ON_HELD, 3, false, Glyphs.arc(new Point(68, 32), 8, 0, 0.7));
        Glyphs.padlock(brush, new Point(68, 68), 16, Tone.ON_COLOUR);
    }
}
