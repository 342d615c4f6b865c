package seatrace.draw.figures;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.TextBlock;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;

/** Which remedy to choose when, each beside what its race came to. */
public record RemedyTable(List<Row> rows, Theme theme) implements Figure {
    public static final List<String> HEADINGS = List.of("Remedy", "Choose it when", "In your run");

    private static final String NOT_RUN = "Not run yet";
    private static final double HEADING = 24;
    private static final double HIGHEST_ROW = 84;
    private static final double SMALLEST = 12;

    /** {@code result} is null for a remedy whose race has not been run. */
    public record Row(String remedy, String when, @Nullable RunResult result) {
        /** All of the result, in words. */
        public String outcome() {
            return result == null
                    ? NOT_RUN
                    : Stream.concat(Stream.of(result.headline()), result.figures().stream())
                            .collect(Collectors.joining(", "));
        }
    }

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        Brush brush = new Brush(painter, theme);
        for (int i = 0; i < HEADINGS.size(); i++) {
            brush.text(HEADINGS.get(i), cell(box, i).x(), box.y() + HEADING / 2 - 2, TextStyle.plain(16), Tone.MUTED);
        }
        double pitch = Math.min(HIGHEST_ROW, (box.height() - HEADING) / rows.size());
        double size = pitch > 64 ? 19 : 16;
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            Box line = new Box(box.x(), box.y() + HEADING + i * pitch, box.width(), pitch);
            brush.line(i == 0 ? Tone.OUTLINE : Tone.LINE, 1, line.x(), line.y(), line.right(), line.y());
            write(brush, List.of(row.remedy()), TextStyle.bold(size + 2), cell(line, 0), Tone.INK);
            write(brush, List.of(row.when()), TextStyle.plain(size), cell(line, 1), Tone.INK);
            result(brush, row.result(), size, cell(line, 2));
        }
        return List.of();
    }

    private static Box cell(Box line, int column) {
        double[] edges = {0, 0.22, 0.67, 1};
        return line.inset(
                2, line.width() * (1 - edges[column + 1]) + (column == 2 ? 0 : 16), 2, line.width() * edges[column]);
    }

    private static void result(Brush brush, @Nullable RunResult result, double size, Box cell) {
        if (result == null) {
            write(brush, List.of(NOT_RUN), TextStyle.plain(size), cell, Tone.MUTED);
            return;
        }
        List<String> figures = result.figures();
        double height = Math.min(cell.height() / 2, size * 1.25);
        Box both = Box.around(cell.centreX(), cell.centreY(), cell.width(), height * (figures.isEmpty() ? 1 : 2));
        Tone tone = result.faulty() ? Tone.DANGER : Tone.INK;
        write(brush, List.of(result.headline()), TextStyle.bold(size), both.top(height), tone);
        // The last figures are left out before any is made small.
        List<String> wordings = IntStream.range(0, figures.size())
                .mapToObj(left -> String.join(", ", figures.subList(0, figures.size() - left)))
                .filter(words ->
                        brush.width(words, TextStyle.plain(16)) <= cell.width() || words.equals(figures.get(0)))
                .toList();
        if (!wordings.isEmpty()) {
            write(brush, wordings, TextStyle.plain(size), both.foot(height), Tone.INK);
        }
    }

    private static void write(Brush brush, List<String> wordings, TextStyle style, Box cell, Tone tone) {
        TextBlock block = TextBlock.fit(brush, wordings, style, SMALLEST, cell);
        block.draw(brush, cell.x(), cell.centreY() - block.height() / 2, 0, tone);
    }

    @Override
    public String describe() {
        return rows.stream()
                .map(row -> row.remedy() + ": " + row.when() + " (" + row.outcome() + ")")
                .collect(Collectors.joining("; "));
    }
}
