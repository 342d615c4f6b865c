package seatrace.draw.figures;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.draw.slide.CaptionPane;
import seatrace.draw.slide.Slide;
import seatrace.draw.slide.Stamp;

/** A figure as a page of its own, under a title and a line that names the server it ran on. The caption may be empty. */
public record Poster(Figure figure, String title, String stamp, String caption, Theme theme) implements Picture {
    private static final double HEADING = 32;
    private static final double CAPTION = 76;

    public Poster(Figure figure, String title, String stamp, Theme theme) {
        this(figure, title, stamp, "", theme);
    }

    /** The page in words, for a screen reader. */
    public String describe() {
        return title + ". " + figure.describeWhole() + (caption.isEmpty() ? "" : ". " + caption);
    }

    @Override
    public double scale(double width, double height) {
        return Slide.scale(width, height, null);
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        Brush brush = new Brush(painter, theme);
        Box page = new Box(0, 0, width, height);
        if (!transparent) {
            brush.fill(page, 0, Tone.PAGE);
        }
        Box all = margins(page);
        Stamp.draw(brush, all.top(HEADING), title, "", stamp);
        Box body = all.inset(36, 0, 0, 0);
        if (!caption.isEmpty()) {
            Box foot = headline(page);
            brush.panel(foot);
            CaptionPane.words(brush, foot, caption, 0, Tone.INK);
            body = body.inset(0, 0, foot.height() + Spacing.PANE_GAP, 0);
        }
        brush.panel(body);
        figure.draw(painter, body.inset(Spacing.PANE_PADDING));
    }

    /** Where the caption stands or, without one, the title. */
    public Box headline(Box page) {
        return caption.isEmpty() ? margins(page).top(HEADING) : margins(page).foot(CAPTION);
    }

    private static Box margins(Box page) {
        return page.inset(6, 14, 12, 14);
    }
}
