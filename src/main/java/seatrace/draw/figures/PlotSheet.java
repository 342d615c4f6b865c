package seatrace.draw.figures;

import java.util.List;
import java.util.stream.Collectors;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Plot;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.io.Words;

/** Charts, two to a row, over a footnote that may be empty. */
public record PlotSheet(List<Plot> plots, String footnote, Theme theme) implements Figure {
    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        Brush brush = new Brush(painter, theme);
        brush.text(
                brush.fit(footnote, TextStyle.SMALL, box.width()),
                box.x(),
                box.bottom() - 8,
                TextStyle.SMALL,
                Tone.MUTED);
        for (int i = 0; i < plots.size(); i++) {
            plots.get(i)
                    .draw(
                            brush,
                            box.inset(0, 0, footnote.isEmpty() ? 0 : 24, 0).cell(i, 2, (plots.size() + 1) / 2, 20));
        }
        return List.of();
    }

    @Override
    public String describe() {
        return plots.stream()
                .flatMap(plot -> plot.curves().stream()
                        .filter(curve -> curve.style() == Plot.Style.DOTS || curve.style() == Plot.Style.DIAMONDS)
                        .map(curve -> plot.title() + ", " + curve.name() + ": "
                                + curve.points().stream()
                                        .map(point -> Words.figure(point.y()) + " at " + Words.figure(point.x()))
                                        .collect(Collectors.joining(", "))))
                .collect(Collectors.joining("; "));
    }
}
