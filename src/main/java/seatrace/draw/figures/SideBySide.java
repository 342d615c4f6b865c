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
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.View;
import seatrace.draw.slide.DataPane;
import seatrace.trace.history.Abreast;

/** Several races under one cursor. Each has its label over its picture, and under it its step or its result. */
public record SideBySide(List<String> labels, Abreast races, double cursor, View view) implements Figure {
    private static final double LABEL = 34;
    private static final double FOOT = 68;
    private static final double LEAST_TEXT = 16;
    private static final TextStyle WORDS = TextStyle.plain(LEAST_TEXT);

    /** The least room in which a race is drawn at full size. */
    private static final double LEAST_WIDTH = 190;

    private static final double LEAST_HEIGHT = 300;

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        int rows = labels.size() <= 4 ? 1 : 2;
        int columns = (labels.size() + rows - 1) / rows;
        for (int i = 0; i < labels.size(); i++) {
            int index = i;
            Box cell = box.cell(i, columns, rows, Spacing.LARGE);
            new PaneBrush(painter, races.at(i, cursor), view)
                    .magnified(
                            cell,
                            Math.min(1, Math.min(cell.width() / LEAST_WIDTH, cell.height() / LEAST_HEIGHT)),
                            (brush, room) -> one(brush, room, index));
        }
        return List.of();
    }

    private void one(PaneBrush brush, Box box, int index) {
        centred(brush, box.top(LABEL), labels.get(index), 22, Tone.INK);
        DataPane.draw(brush, box.inset(LABEL, 0, FOOT, 0), "");
        Box foot = box.foot(FOOT);
        if (showsResult(index)) {
            SideResult result = result(index);
            centred(brush, foot.inset(4, 0, 22, 0), result.words(), 32, result.tone());
            String details = "";
            for (String detail : result.details()) {
                String more = details.isEmpty() ? detail : details + " · " + detail;
                details = brush.width(more, WORDS) <= foot.width() ? more : details;
            }
            brush.centred(details, foot.centreX(), foot.bottom() - 10, WORDS, Tone.MUTED);
        } else {
            lines(brush, foot, brush.wrap(races.step(index, cursor), WORDS, foot.width(), 3), WORDS, Tone.INK);
        }
    }

    /** On one line as large as fits, or else on two. */
    private static void centred(Brush brush, Box box, String words, double largest, Tone tone) {
        double fitting = Math.floor(largest * box.width() / Math.max(1, brush.width(words, TextStyle.bold(largest))));
        TextStyle style = TextStyle.bold(Math.max(LEAST_TEXT, Math.min(largest, fitting)));
        lines(brush, box, brush.wrap(words, style, box.width(), 2), style, tone);
    }

    private static void lines(Brush brush, Box box, List<String> lines, TextStyle style, Tone tone) {
        for (int i = 0; i < lines.size(); i++) {
            double y = box.centreY() + (i - (lines.size() - 1) / 2.0) * style.size() * 1.2;
            brush.centred(lines.get(i), box.centreX(), y, style, tone);
        }
    }

    /** A crowd's result grows as it is played. */
    private boolean showsResult(int index) {
        return races.isOver(index, cursor)
                || (cursor > 0 && races.races().get(index).axis().inSeconds());
    }

    private SideResult result(int index) {
        return SideResult.of(races.at(index, cursor), races.isOver(index, cursor), races.races());
    }

    @Override
    public String describe() {
        return IntStream.range(0, labels.size())
                .mapToObj(i -> labels.get(i) + ": " + told(i))
                .collect(Collectors.joining(". "));
    }

    private String told(int index) {
        if (!showsResult(index)) {
            return races.step(index, cursor).isEmpty()
                    ? "not yet begun"
                    : races.step(index, cursor).replaceFirst("\\.$", "");
        }
        SideResult result = result(index);
        return result.words() + result.details().stream().map(", "::concat).collect(Collectors.joining());
    }
}
