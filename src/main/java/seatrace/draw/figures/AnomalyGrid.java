package seatrace.draw.figures;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;

/**
 * Anomalies down the side, and each engine's isolation levels across the top.
 *
 * @param cells row by row
 * @param selected the index of a cell, or -1
 */
public record AnomalyGrid(
        List<String> anomalies,
        List<String> engines,
        List<String> levels,
        List<Cell> cells,
        int selected,
        String note,
        Theme theme)
        implements Figure {
    private static final double ENGINE_LINE = 36;
    private static final double LEVEL_LINES = 44;
    private static final double NOTE_LINES = 40;
    private static final double ENGINE_GAP = 18;

    /** Each has a glyph of its own, so that none is told by colour alone. */
    public enum Mark {
        HAPPENED,
        SNAPSHOT,
        WAIT,
        ERROR,
        NONE
    }

    /** A result, and under it how that came about. */
    public record Cell(Mark mark, String result, String how) {}

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        Brush brush = new Brush(painter, theme);
        double side = box.width() * 0.125;
        Box body = box.inset(ENGINE_LINE + LEVEL_LINES, 2, NOTE_LINES + Spacing.SMALL, side);
        TextStyle name = TextStyle.bold(Math.min(18, side / 9.4));
        for (int row = 0; row < anomalies.size(); row++) {
            brush.lines(
                    brush.wrap(anomalies.get(row), name, side - Spacing.SMALL, 2),
                    box.x(),
                    body.cell(row, 1, anomalies.size(), Spacing.TINY).centreY(),
                    name,
                    Tone.INK);
        }
        for (int engine = 0; engine < engines.size(); engine++) {
            engine(brush, body.cell(engine, engines.size(), 1, ENGINE_GAP), engine);
        }
        brush.lines(
                brush.wrap(note, TextStyle.BODY, box.width(), 2),
                box.x(),
                box.foot(NOTE_LINES).centreY(),
                TextStyle.BODY,
                Tone.MUTED);
        return brush.spots();
    }

    private void engine(Brush brush, Box block, int engine) {
        double rule = block.y() - LEVEL_LINES;
        brush.centred(
                brush.fit(engines.get(engine), TextStyle.TOTAL, block.width()),
                block.centreX(),
                rule - ENGINE_LINE / 2,
                TextStyle.TOTAL,
                Tone.INK);
        brush.line(Tone.OUTLINE, 1, block.x(), rule, block.right(), rule);
        for (int level = 0; level < levels.size(); level++) {
            Box column = block.cell(level, levels.size(), 1, Spacing.TINY);
            TextStyle style = TextStyle.bold(Math.min(16, column.width() / 8));
            List<String> words = List.of(levels.get(level).split(" ", 2));
            for (int i = 0; i < words.size(); i++) {
                brush.centred(
                        words.get(i),
                        column.centreX(),
                        rule + LEVEL_LINES / 2 + (i - (words.size() - 1) / 2.0) * Spacing.LINE_CODE,
                        style,
                        Tone.INK);
            }
            for (int row = 0; row < anomalies.size(); row++) {
                int index = index(row, engine, level);
                Box place = column.cell(row, 1, anomalies.size(), Spacing.TINY);
                cell(brush, place, cells.get(index));
                if (index == selected) {
                    brush.frame(place.inset(-1), Spacing.RADIUS_TILE, Tone.INK, 3, false);
                }
                brush.spot(place, new HitTarget.OnCell(index));
            }
        }
    }

    public int index(int row, int engine, int level) {
        return (row * engines.size() + engine) * levels.size() + level;
    }

    /** Paints a cell's ground, and returns the tone for what stands on it. */
    static Tone ground(Brush brush, Box box, Mark mark) {
        switch (mark) {
            case HAPPENED -> brush.fill(box, Spacing.RADIUS_TILE, Tone.DANGER);
            case NONE -> brush.frame(box.inset(0.5), Spacing.RADIUS_TILE, Tone.LINE, 1, false);
            default -> brush.tint(box, Spacing.RADIUS_TILE, Tone.GOOD);
        }
        return mark == Mark.HAPPENED ? Tone.ON_COLOUR : mark == Mark.NONE ? Tone.MUTED : Tone.GOOD;
    }

    static void glyph(Brush brush, Mark mark, Point at, double size, Tone tone) {
        switch (mark) {
            case HAPPENED -> Glyphs.cross(brush, at, size * 0.85, tone);
            case SNAPSHOT -> Glyphs.tick(brush, at, size, tone);
            case WAIT -> Glyphs.hourglass(brush, at, size, tone);
            case ERROR -> Glyphs.bolt(brush, at, size * 1.2, tone);
            case NONE -> {}
        }
    }

    private static void cell(Brush brush, Box box, Cell cell) {
        Tone tone = ground(brush, box, cell.mark());
        double size = Math.min(box.width() / 8.4, box.height() / 4);
        TextStyle how = TextStyle.plain(size * 0.95);
        double room = box.width() - Spacing.TINY;
        double middle = box.centreY()
                + size * (cell.mark() == Mark.NONE ? -0.5 : cell.how().isEmpty() ? 0.7 : 0.15);
        glyph(brush, cell.mark(), new Point(box.centreX(), middle - size * 1.3), size, tone);
        brush.centred(
                brush.fit(cell.result(), TextStyle.bold(size), room),
                box.centreX(),
                middle,
                TextStyle.bold(size),
                tone);
        List<String> lines = brush.wrap(cell.how(), how, room, cell.mark() == Mark.NONE ? 2 : 1);
        for (int i = 0; i < lines.size(); i++) {
            brush.centred(
                    lines.get(i),
                    box.centreX(),
                    middle + size * 1.15 * (i + 1),
                    how,
                    cell.mark() == Mark.HAPPENED ? tone : Tone.INK);
        }
    }

    @Override
    public String describe() {
        if (selected < 0) {
            return "Anomalies by isolation level; choose a cell with the arrow keys, and press Enter to open its race";
        }
        return describe(selected);
    }

    @Override
    public String describeWhole() {
        return IntStream.range(0, cells.size()).mapToObj(this::describe).collect(Collectors.joining("; "));
    }

    private String describe(int index) {
        int column = index % (engines.size() * levels.size());
        Cell cell = cells.get(index);
        return (anomalies.get(index / (engines.size() * levels.size())) + ", " + engines.get(column / levels.size())
                        + ", " + levels.get(column % levels.size()) + ": " + cell.result() + " " + cell.how())
                .strip();
    }
}
