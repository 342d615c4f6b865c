package seatrace.draw.pane;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.io.Words;

/** Rows of text under headings, with columns as wide as they need and the box allows. */
public final class Grid {
    private static final double GAP = 14;
    private static final double TWO_LINES = 35;

    /** Lets the caller mark a row or a cell before its text is drawn. */
    public interface Underlay {
        /** Returns the tone for the cell's text. */
        Tone paint(int row, int column, Box line, Box cell);
    }

    private Grid() {}

    /** {@code total} may exceed the rows given; what does not fit is counted on the last line. */
    public static void draw(
            Brush brush, Box box, List<String> headings, List<List<String>> rows, int total, Underlay underlay) {
        double pitch = Math.max(18, Math.min(27, box.height() / (Math.max(3, rows.size()) + 1)));
        int room = (int) (box.height() / pitch + 0.01) - 1;
        // With few rows there is height for two lines in each cell.
        int lines = total == rows.size() && pitch + TWO_LINES * total <= box.height() ? 2 : 1;
        int shown = total <= room ? rows.size() : Math.max(0, Math.min(rows.size(), room - 1));
        double[] widths = widths(brush, box.width() - Spacing.MEDIUM, headings, rows.subList(0, shown));
        brush.line(Tone.LINE, 1, box.x(), box.y() + pitch - 1, box.right(), box.y() + pitch - 1);
        double y = box.y();
        for (int row = -1; row < shown; row++) {
            List<List<String>> cells = new ArrayList<>();
            for (int column = 0; column < headings.size(); column++) {
                int index = column;
                List<String> others = rows.stream()
                        .limit(shown)
                        .map(other -> other.get(index))
                        .toList();
                double width = widths[column] - GAP + 1;
                cells.add(
                        row < 0
                                ? List.of(brush.fit(headings.get(column), TextStyle.SMALL, width))
                                : Shortener.lines(brush, others.get(row), others, styleOf(column), width, lines));
            }
            Box line = new Box(
                    box.x(), y, box.width(), cells.stream().anyMatch(cell -> cell.size() > 1) ? TWO_LINES : pitch);
            y = line.bottom();
            double x = box.x() + Spacing.SMALL;
            for (int column = 0; column < headings.size(); column++) {
                TextStyle style = row < 0 ? TextStyle.SMALL : styleOf(column);
                Tone tone = row < 0
                        ? Tone.MUTED
                        : underlay.paint(
                                row, column, line, new Box(x - 4, line.y() + 1, widths[column] - 4, line.height() - 2));
                brush.lines(cells.get(column), x, line.centreY(), style, tone);
                x += widths[column];
            }
        }
        if (total > shown && room > 0) {
            brush.text(
                    "and " + Words.count(total - shown, "more row"),
                    box.x() + Spacing.SMALL,
                    box.y() + (shown + 1.5) * pitch,
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
    }

    private static TextStyle styleOf(int column) {
        return column == 0 ? TextStyle.BODY_BOLD : TextStyle.BODY;
    }

    private static double[] widths(Brush brush, double room, List<String> headings, List<List<String>> rows) {
        double[] widths = new double[headings.size()];
        for (int column = 0; column < widths.length; column++) {
            widths[column] = brush.width(headings.get(column), TextStyle.SMALL) + GAP;
            for (List<String> row : rows) {
                widths[column] = Math.max(widths[column], brush.width(row.get(column), styleOf(column)) + GAP);
            }
        }
        double spare = room + GAP - Arrays.stream(widths).sum();
        if (spare >= 0) {
            return Arrays.stream(widths)
                    .map(width -> width + (spare - GAP > 0 ? spare - GAP : 0) / widths.length)
                    .toArray();
        }
        // Too wide: narrow the widest columns first. The first names the row, and may be half as wide again.
        double cap = room;
        while (cap > 1 && capped(widths, cap).sum() > room + GAP) {
            cap -= 2;
        }
        return capped(widths, cap).toArray();
    }

    private static DoubleStream capped(double[] widths, double cap) {
        return IntStream.range(0, widths.length).mapToDouble(i -> Math.min(widths[i], i == 0 ? 1.5 * cap : cap));
    }
}
