package seatrace.draw.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Lock;
import seatrace.trace.history.Deadlock;
import seatrace.trace.history.WaitGraph;

/** The wait-for graph of a crowd: one row for each knot of waits, its queue gathered into a chain and a count. */
final class QueueGraph {
    private static final double ROW = 46;
    private static final double NODE_HEIGHT = 23;

    private QueueGraph() {}

    static void draw(PaneBrush pen, Box box) {
        WaitGraph graph = pen.moment.graph();
        int rows = Math.max(1, (int) ((box.height() - 8) / ROW));
        WaitGraph.Cluster[] shown = place(pen, graph.clusters(), rows);
        Deadlock broken = pen.moment
                .freshDeadlock()
                .filter(deadlock -> !deadlock.cycle().isEmpty())
                .orElse(null);
        double pitch = Math.min(ROW * 1.3, (box.height() - 14) / rows);
        for (int row = 0; row < rows; row++) {
            Box line = new Box(box.x(), box.y() + row * pitch, box.width(), pitch - 2);
            WaitGraph.Cluster knot = shown[row];
            if (knot != null && knot.isCycle()) {
                cycle(pen, line, knot.path(), knot.members().size(), "");
            } else if (knot != null) {
                queue(pen, line, knot);
            } else if (broken != null) {
                cycle(pen, line, broken.cycle(), 0, broken.victim());
                broken = null;
            }
        }
        pen.rightAligned(
                pen.fit(gathered(graph, rows), TextStyle.TINY, box.width()),
                box.right(),
                box.bottom() - 6,
                TextStyle.TINY,
                Tone.MUTED);
        if (graph.clusters().isEmpty()
                && pen.moment
                        .freshDeadlock()
                        .filter(deadlock -> !deadlock.cycle().isEmpty())
                        .isEmpty()) {
            long locked = graph.locks().stream().map(Lock::target).distinct().count();
            pen.centred("Nobody is waiting for a lock", box.centreX(), box.centreY() - 9, TextStyle.BODY, Tone.MUTED);
            pen.centred(
                    locked == 0 ? "" : Words.count(locked, "row") + " locked",
                    box.centreX(),
                    box.centreY() + 11,
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
    }

    /** A knot keeps its own row if the pane has that row; cycles and the selection get one whatever it takes. */
    private static WaitGraph.@Nullable Cluster[] place(PaneBrush pen, List<WaitGraph.Cluster> knots, int rows) {
        List<WaitGraph.Cluster> chosen = knots.stream()
                .sorted(Comparator.comparing((WaitGraph.Cluster knot) -> !knot.isCycle())
                        .thenComparing(knot -> !knot.members().contains(pen.view.fan())
                                && !knot.members().contains(pen.view.you()))
                        .thenComparingInt(WaitGraph.Cluster::slot))
                .limit(rows)
                .sorted(Comparator.comparingInt(WaitGraph.Cluster::slot))
                .toList();
        WaitGraph.Cluster[] shown = new WaitGraph.Cluster[rows];
        for (WaitGraph.Cluster knot : chosen) {
            shown[knot.slot() < rows ? knot.slot() : Arrays.asList(shown).indexOf(null)] = knot;
        }
        return shown;
    }

    private static void queue(PaneBrush pen, Box line, WaitGraph.Cluster knot) {
        List<WaitGraph.Edge> path = knot.path();
        WaitGraph.Edge last = path.get(path.size() - 1);
        double y = line.centreY();
        double width = line.width() * 0.135;
        Box root = node(pen, knot.root(), line.right() - width, y, width, false);
        Box first = node(pen, last.waiter(), line.x() + line.width() * 0.355, y, width, false);
        link(pen, last, first, root, line);
        Box tail = first;
        int drawn = 2;
        if (path.size() > 1) {
            tail = node(pen, path.get(path.size() - 2).waiter(), line.x() + line.width() * 0.17, y, width, false);
            Glyphs.arrow(
                    pen, List.of(new Point(tail.right() + 2, y), new Point(first.x() - 2, y)), Tone.MUTED, 1.6, false);
            drawn++;
        }
        if (knot.members().size() > drawn) {
            Box more = new Box(line.x(), y - NODE_HEIGHT / 2, line.width() * 0.12, NODE_HEIGHT);
            pen.fill(more, 12, Tone.WASH);
            pen.centred("+" + (knot.members().size() - drawn), more.centreX(), y, TextStyle.SMALL_BOLD, Tone.INK);
            Glyphs.arrow(
                    pen, List.of(new Point(more.right() + 2, y), new Point(tail.x() - 2, y)), Tone.MUTED, 1.6, false);
        }
    }

    /** With a {@code victim}, this is a cycle that the server has just broken. */
    private static void cycle(PaneBrush pen, Box line, List<WaitGraph.Edge> path, int members, String victim) {
        pen.fill(line, 6, victim.isEmpty() ? Tone.DANGER_WASH : Tone.WASH);
        List<WaitGraph.Edge> ring = new ArrayList<>(path);
        Collections.rotate(
                ring,
                -Math.max(0, ring.stream().map(WaitGraph.Edge::waiter).toList().indexOf(victim)));
        int drawn = Math.min(3, ring.size());
        double width = line.width() * 0.135;
        double y = line.y() + 14;
        Box span = line.inset(0, 6, 0, line.width() * 0.17);
        List<Box> nodes = new ArrayList<>();
        for (int i = 0; i < drawn; i++) {
            String party = ring.get(i).waiter();
            nodes.add(node(
                    pen,
                    party,
                    span.x() + (span.width() - width) * i / Math.max(1, drawn - 1),
                    y,
                    width,
                    party.equals(victim)));
        }
        for (int i = 0; i + 1 < drawn; i++) {
            link(pen, ring.get(i), nodes.get(i), nodes.get(i + 1), line);
        }
        Box from = nodes.get(drawn - 1);
        Box to = nodes.get(0);
        double low = line.bottom() - 10;
        Glyphs.arrow(
                pen,
                List.of(
                        new Point(from.centreX(), from.bottom() + 1),
                        new Point(from.centreX() - 8, low),
                        new Point(to.right() + 14, low),
                        new Point(to.right() - 3, to.bottom() - 1)),
                Tone.DANGER,
                2,
                false);
        if (ring.size() == drawn) {
            GraphPane.label(
                    pen,
                    ring.get(drawn - 1),
                    List.of(new Point(span.centreX(), low), new Point(span.centreX() + width * 1.2, low)),
                    span.width() / 2,
                    line);
        }
        String note = !victim.isEmpty() ? "broken" : ring.size() > drawn ? ring.size() + " in cycle" : "cycle";
        pen.text(
                pen.fit(note, TextStyle.SMALL_BOLD, span.x() - line.x() - 10),
                line.x() + 8,
                y,
                TextStyle.SMALL_BOLD,
                Tone.DANGER);
        if (members > ring.size()) {
            pen.text(
                    pen.fit("+" + (members - ring.size()) + " behind", TextStyle.TINY, span.x() - line.x() - 10),
                    line.x() + 8,
                    low,
                    TextStyle.TINY,
                    Tone.MUTED);
        }
    }

    private static void link(PaneBrush pen, WaitGraph.Edge edge, Box from, Box to, Box line) {
        Point start = new Point(from.right() + 2, from.centreY());
        Point end = new Point(to.x() - 2, to.centreY());
        Glyphs.arrow(
                pen, List.of(start, end), edge.onCycle() ? Tone.DANGER : Tone.MUTED, edge.onCycle() ? 2 : 1.6, false);
        GraphPane.label(pen, edge, List.of(start.towards(end, 0.5).plus(-3, 0)), start.distance(end) - 12, line);
    }

    private static Box node(PaneBrush pen, String party, double x, double y, double width, boolean victim) {
        Box box = new Box(x, y - NODE_HEIGHT / 2, width, NODE_HEIGHT);
        pen.claim(box.inset(1));
        pen.fill(box, 12, victim ? Tone.DANGER : pen.toneOf(party));
        pen.centred(
                pen.fit((victim ? "× " : "") + party, TextStyle.SMALL_BOLD, width - 8),
                box.centreX(),
                y,
                TextStyle.SMALL_BOLD,
                Tone.ON_COLOUR);
        if (party.equals(pen.view.fan())) {
            pen.frame(box.inset(-2.5), 14, Tone.INK, 2, false);
        }
        pen.spot(box, new HitTarget.OnFan(party));
        return box;
    }

    /** What the rows leave out, and who is behind the worst of it. */
    private static String gathered(WaitGraph graph, int rows) {
        return graph.clusters().stream()
                .max(Comparator.comparingInt(knot -> knot.members().size()))
                .filter(largest ->
                        largest.members().size() > 3 || graph.clusters().size() > rows)
                .map(largest -> graph.waits().size() + " waiting in "
                        + Words.count(graph.clusters().size(), "queue")
                        + (graph.clusters().size() > rows ? ", " + rows + " drawn" : "")
                        + (largest.isCycle()
                                ? ""
                                : " · root blocker: " + largest.root() + ", ahead of "
                                        + (largest.members().size() - 1)))
                .orElse("");
    }
}
