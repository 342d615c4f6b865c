package seatrace.draw.figures;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.io.Words;
import seatrace.trace.Spread;

/** Strategies against measures: the figures as a table, and under it the same as bars with their spread. */
public record Scoreboard(List<String> measures, List<Row> rows, String footnote, Theme theme) implements Figure {
    /** One strategy, with a spread for each measure. */
    public record Row(String label, List<Spread> figures) {}

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        Brush brush = new Brush(painter, theme);
        List<String> notes = brush.wrap(footnote, TextStyle.SMALL, box.width(), 3);
        for (int i = 0; i < notes.size(); i++) {
            brush.text(
                    notes.get(i),
                    box.x(),
                    box.bottom() - 8 - Spacing.LINE * (notes.size() - 1 - i),
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
        Box body = box.inset(0, 0, Spacing.LINE * notes.size() + 10, 0);
        double names = Math.min(
                box.width() * 0.22,
                20
                        + rows.stream()
                                .mapToDouble(row -> brush.width(row.label(), TextStyle.TITLE))
                                .max()
                                .orElse(0));
        double pitch = Math.min(58, (body.height() - 60) / rows.size() * 0.6);
        Box table = body.top(28 + pitch * rows.size());
        Box chart = body.inset(table.height() + 8, 0, 0, 0);
        grid(
                brush,
                table,
                names,
                TextStyle.TITLE,
                (cell, row, column) ->
                        figure(brush, cell, rows.get(row).figures().get(column)));
        grid(
                brush,
                chart.top(Math.min(chart.height(), 28 + 48.0 * rows.size())),
                names,
                TextStyle.SMALL,
                (cell, row, column) -> bar(brush, cell, row, column));
        return List.of();
    }

    private interface Cell {
        void draw(Box cell, int row, int column);
    }

    private void grid(Brush brush, Box box, double names, TextStyle style, Cell cell) {
        double width = (box.width() - names) / measures.size();
        double pitch = (box.height() - 28) / rows.size();
        for (int column = 0; column < measures.size(); column++) {
            brush.text(
                    brush.fit(measures.get(column), TextStyle.SMALL, width - Spacing.SMALL),
                    box.x() + names + column * width,
                    box.y() + 14,
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
        brush.line(Tone.LINE, 1, box.x(), box.y() + 26, box.right(), box.y() + 26);
        for (int row = 0; row < rows.size(); row++) {
            double y = box.y() + 28 + row * pitch;
            TextStyle fitted = style.atMost(pitch);
            brush.text(brush.fit(rows.get(row).label(), fitted, names - 10), box.x(), y + pitch / 2, fitted, Tone.INK);
            for (int column = 0; column < measures.size(); column++) {
                cell.draw(new Box(box.x() + names + column * width, y, width - Spacing.MEDIUM, pitch), row, column);
            }
        }
    }

    private static void figure(Brush brush, Box cell, Spread spread) {
        String range = spread.range();
        boolean stacked = cell.height() >= 34 && !range.isEmpty();
        TextStyle style = (cell.height() >= 44 ? TextStyle.FIGURE : TextStyle.TITLE).atMost(cell.height());
        double end = brush.text(
                brush.fit(Words.figure(spread.median()), style, cell.width()),
                cell.x(),
                cell.centreY() - (stacked ? 7 : 0),
                style,
                Tone.INK);
        double x = stacked ? cell.x() : end + Spacing.SMALL;
        brush.text(
                brush.firstThatFits(TextStyle.TINY, cell.right() + 8 - x, range),
                x,
                cell.centreY() + (stacked ? 10 : 1),
                TextStyle.TINY,
                Tone.MUTED);
    }

    /** A figure against the largest of its column, with a whisker for its range. */
    void bar(Brush brush, Box cell, int row, int column) {
        double most = rows.stream()
                .mapToDouble(each -> each.figures().get(column).most())
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        Spread spread = rows.get(row).figures().get(column);
        brush.line(Tone.OUTLINE, 1, cell.x(), cell.y(), cell.x(), cell.bottom());
        if (most > 0 && Double.isFinite(spread.most())) {
            double scale = cell.width() / most;
            brush.fill(
                    new Box(cell.x(), cell.y() + cell.height() * 0.18, spread.median() * scale, cell.height() * 0.64),
                    2,
                    Tone.nth(row));
            if (!spread.range().isEmpty()) {
                brush.line(
                        Tone.INK,
                        1.4,
                        cell.x() + spread.least() * scale,
                        cell.centreY(),
                        cell.x() + spread.most() * scale,
                        cell.centreY());
                for (double end : List.of(spread.least(), spread.most())) {
                    brush.line(
                            Tone.INK,
                            1.4,
                            cell.x() + end * scale,
                            cell.centreY() - 3,
                            cell.x() + end * scale,
                            cell.centreY() + 3);
                }
            }
        }
    }

    @Override
    public String describe() {
        return rows.stream()
                .map(row -> row.label() + ": "
                        + IntStream.range(0, measures.size())
                                .mapToObj(i -> measures.get(i) + " "
                                        + Words.figure(row.figures().get(i).median()))
                                .collect(Collectors.joining(", ")))
                .collect(Collectors.joining("; "));
    }
}
