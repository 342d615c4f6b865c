package seatrace.draw.figures;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Theme;
import seatrace.draw.slide.SlideFrame;
import seatrace.io.Words;

/** A figure as a page of its own, under a title and a line that names the server it ran on. The caption may be empty. */
public record Poster(Figure figure, String title, String stamp, String caption, Theme theme) implements Picture {

    public Poster(Figure figure, String title, String stamp, Theme theme) {
        this(figure, title, stamp, "", theme);
    }

    /** The page in words, for a screen reader. */
    public String describe() {
        return Words.sentences(List.of(title, figure.describeWhole(), caption));
    }

    @Override
    public double scale(double width, double height) {
        return SlideFrame.scale(width, height);
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        Brush brush = new Brush(painter, theme);
        if (!transparent) {
            brush.fill(new Box(0, 0, width, height), 0, SlideFrame.GROUND);
        }
        SlideFrame frame = SlideFrame.of(width, height);
        frame.draw(brush, caption.isEmpty() ? title : caption, caption.isEmpty() ? "" : title, stamp);
        figure.draw(painter, frame.body());
    }

    /** Where the caption stands or, without one, the title. */
    public Box headline(Box page) {
        return SlideFrame.of(page.width(), page.height()).headline();
    }
}
