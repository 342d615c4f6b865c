package seatrace.draw.figures;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Figure;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.Theme;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.View;
import seatrace.draw.slide.CaptionPane;
import seatrace.draw.slide.DataPane;
import seatrace.draw.slide.VerdictPane;
import seatrace.draw.waits.GraphPane;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** Several races under one cursor, which is in seconds for crowds and in steps for named fans. */
public record SideBySide(List<String> labels, List<History> races, double cursor, Theme theme) implements Figure {
    /** Where the cursor is when the longest race is over. */
    public static double length(List<History> races) {
        return races.stream()
                .mapToDouble(race -> race.axis().inSeconds()
                        ? race.axis().position(race.end())
                        : race.beats().size() - 1)
                .max()
                .orElse(0);
    }

    private Moment moment(int index) {
        History race = races.get(index);
        return race.at(
                race.axis().inSeconds()
                        ? Math.min(race.end(), race.axis().time(cursor) + 1)
                        : race.beats().time(Math.min((int) cursor, race.beats().size() - 1)));
    }

    @Override
    public List<HitTarget.Spot> draw(Painter painter, Box box) {
        int rows = races.size() <= 3 ? 1 : races.size() <= 6 ? 2 : 3;
        int columns = (races.size() + rows - 1) / rows;
        for (int i = 0; i < races.size(); i++) {
            PaneBrush brush = new PaneBrush(painter, moment(i), View.replay(theme));
            Box cell = box.cell(i, columns, rows, Spacing.PANE_GAP);
            String label = labels.get(i);
            brush.magnified(
                    cell,
                    Math.min(1, Math.min(cell.width() / 440, cell.height() / (rows == 1 ? 540 : 270))),
                    (scaled, room) -> one(scaled, room, label, rows == 1));
        }
        return List.of();
    }

    private static void one(PaneBrush brush, Box box, String label, boolean tall) {
        Box rest = box.inset(0, 0, 78 + Spacing.PANE_GAP, 0);
        VerdictPane.draw(brush, box.foot(78));
        if (tall) {
            CaptionPane.drawAsCard(brush, rest.foot(54));
            rest = rest.inset(0, 0, 54 + Spacing.PANE_GAP, 0);
            Box graph = rest.foot(rest.height() * 0.47);
            GraphPane.draw(brush, graph);
            rest = rest.inset(0, 0, graph.height() + Spacing.PANE_GAP, 0);
        }
        DataPane.draw(brush, rest, label);
    }

    @Override
    public String describe() {
        return IntStream.range(0, races.size())
                .mapToObj(i -> labels.get(i) + ": " + VerdictPane.describe(moment(i)))
                .collect(Collectors.joining(". "));
    }
}
