package seatrace.draw.figures;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.ScaledPainter;

/** A figure that was made for a pane, drawn {@code factor} times as large on a page. Nothing in it can be clicked. */
public record Enlarged(Figure figure, double factor) implements Figure {
    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        figure.draw(new ScaledPainter(painter, factor), box.scaled(1 / factor));
        return List.of();
    }

    @Override
    public String describe() {
        return figure.describeWhole();
    }
}
