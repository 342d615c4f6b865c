package seatrace.draw.figures;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;

/** The table of anomalies on a slide: a glyph in each cell, and the words once, in a key. */
public record AnomalyTiles(AnomalyGrid grid) implements Figure {
    private static final TextStyle NAME = TextStyle.bold(16);
    private static final TextStyle KEY = TextStyle.plain(17);
    private static final double SIDE = 136;
    private static final double ENGINE_LINE = 28;
    private static final double LEVEL_LINES = 36;
    private static final double KEY_LINE = 26;
    private static final double GAP = 4;

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        Brush brush = new Brush(painter, grid.theme());
        Box body = box.inset(ENGINE_LINE + LEVEL_LINES, 0, KEY_LINE + 12, SIDE);
        int rows = grid.anomalies().size();
        for (int row = 0; row < rows; row++) {
            List<String> name = brush.wrap(grid.anomalies().get(row), NAME, SIDE - GAP, 2);
            brush.lines(name, box.x(), body.cell(row, 1, rows, GAP).centreY(), NAME, Tone.INK);
        }
        for (int engine = 0; engine < grid.engines().size(); engine++) {
            engine(brush, body.cell(engine, grid.engines().size(), 1, 16), engine);
        }
        double x = body.x();
        double y = box.bottom() - KEY_LINE / 2;
        x = key(brush, x, y, AnomalyGrid.Mark.HAPPENED, "happened");
        x = brush.text("Prevented by", x + 12, y, KEY, Tone.MUTED) + 12;
        x = key(brush, x, y, AnomalyGrid.Mark.SNAPSHOT, "a snapshot");
        x = key(brush, x, y, AnomalyGrid.Mark.WAIT, "a wait");
        key(brush, x, y, AnomalyGrid.Mark.ERROR, "an error");
        return List.of();
    }

    private void engine(Brush brush, Box block, int engine) {
        double rule = block.y() - LEVEL_LINES;
        String name = brush.fit(grid.engines().get(engine), TextStyle.TOTAL, block.width());
        brush.centred(name, block.centreX(), rule - ENGINE_LINE / 2, TextStyle.TOTAL, Tone.INK);
        brush.line(Tone.OUTLINE, 1, block.x(), rule, block.right(), rule);
        int rows = grid.anomalies().size();
        for (int level = 0; level < grid.levels().size(); level++) {
            Box column = block.cell(level, grid.levels().size(), 1, GAP);
            words(
                    brush,
                    grid.levels().get(level),
                    Box.around(column.centreX(), rule + LEVEL_LINES / 2, column.width() + 2, 0),
                    Tone.INK);
            for (int row = 0; row < rows; row++) {
                cell(brush, column.cell(row, 1, rows, GAP), grid.cells().get(grid.index(row, engine, level)));
            }
        }
    }

    private static void cell(Brush brush, Box box, AnomalyGrid.Cell cell) {
        Tone tone = AnomalyGrid.ground(brush, box, cell.mark());
        if (cell.mark() == AnomalyGrid.Mark.NONE) {
            words(brush, cell.result(), box, tone);
        } else if (cell.mark() == AnomalyGrid.Mark.HAPPENED && !cell.how().isEmpty()) {
            // Another anomaly happened than the row's, and a cross would not say so.
            words(brush, cell.how(), box, tone);
        } else {
            AnomalyGrid.glyph(brush, cell.mark(), box.centre(), Math.min(22, box.height() * 0.5), tone);
        }
    }

    private static void words(Brush brush, String words, Box box, Tone tone) {
        List<String> lines = brush.wrap(words, TextStyle.BODY_BOLD, box.width(), 2);
        for (int i = 0; i < lines.size(); i++) {
            double y = box.centreY() + (i - (lines.size() - 1) / 2.0) * 15;
            brush.centred(lines.get(i), box.centreX(), y, TextStyle.BODY_BOLD, tone);
        }
    }

    /** Returns where the next may begin. */
    private static double key(Brush brush, double x, double y, AnomalyGrid.Mark mark, String words) {
        Box tile = new Box(x, y - KEY_LINE / 2, KEY_LINE, KEY_LINE);
        AnomalyGrid.glyph(brush, mark, new Point(tile.centreX(), y), 14, AnomalyGrid.ground(brush, tile, mark));
        return brush.text(words, tile.right() + 7, y, KEY, Tone.INK) + 18;
    }

    @Override
    public String describe() {
        return grid.describeWhole();
    }
}
