package seatrace.app.talk;

import java.util.List;
import seatrace.draw.figures.Poster;
import seatrace.draw.figures.TextSlide;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Illustration;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Theme;
import seatrace.io.Block;
import seatrace.io.SlideText;
import seatrace.report.TalkFigures;
import seatrace.scenario.Segment;

/** A whole picture that stands in place of the panes: a plain slide or a figure. */
public record Page(Picture picture, String words) implements Figure {
    static Page of(Segment.PlainSlide slide, List<Illustration> photos, Theme theme) {
        return of(new TextSlide(slide.title(), SlideText.read(slide.text()).blocks(), photos, theme));
    }

    static Page of(Poster poster) {
        return new Page(poster, poster.describe());
    }

    static Page of(Measurements.Measurement measurement, Theme theme) {
        TalkFigures.Drawing drawing = measurement.drawing;
        if (drawing != null && measurement.failure.isEmpty()) {
            return of(drawing.in(theme));
        }
        String words = measurement.failure.isEmpty()
                ? "Its races are running on the server…"
                : "This could not be measured: " + measurement.failure + ". R tries again.";
        return saying(measurement.segment.title(), words, theme);
    }

    static Page saying(String title, String words, Theme theme) {
        return text(
                title,
                List.of(new Block.Paragraph("", List.of(new Block.Span(words, Block.Span.Style.PLAIN, "")))),
                theme);
    }

    private static Page text(String title, List<Block> blocks, Theme theme) {
        return of(new TextSlide(title, blocks, theme));
    }

    private static Page of(TextSlide slide) {
        return new Page(slide, slide.describe());
    }

    /** For a file or the clipboard. It decodes a slide's photos, so not for the UI thread. */
    public Picture whole() {
        return picture instanceof TextSlide slide ? slide.decoded() : picture;
    }

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        picture.draw(painter, box.width(), box.height(), false);
        return List.of();
    }

    @Override
    public String describe() {
        return words;
    }
}
