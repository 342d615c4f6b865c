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
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.Shortener;
import seatrace.io.Words;
import seatrace.trace.Lock;
import seatrace.trace.history.Deadlock;
import seatrace.trace.history.WaitGraph;

/** The wait-for graph of a crowd: one row for each cluster of connected waits, drawn as a short chain and a count. */
final class QueueGraph {
    /** The most fans that a cycle can have and still be drawn whole in a row. */
    static final int LONGEST_CYCLE = 3;

    private static final double ROW_HEIGHT = 46;
    private static final double NODE_HEIGHT = 23;

    private QueueGraph() {}

    static void draw(PaneBrush brush, Box box) {
        WaitGraph graph = brush.moment.graph();
        int rows = Math.max(1, (int) ((box.height() - 8) / ROW_HEIGHT));
        WaitGraph.Cluster[] shown = place(brush, graph.clusters(), rows);
        Deadlock broken = brush.moment
                .freshDeadlock()
                .filter(deadlock -> !deadlock.cycle().isEmpty())
                .orElse(null);
        double pitch = Math.min(ROW_HEIGHT * 1.3, (box.height() - 14) / rows);
        for (int row = 0; row < rows; row++) {
            Box line = new Box(box.x(), box.y() + row * pitch, box.width(), pitch - 2);
            WaitGraph.Cluster cluster = shown[row];
            if (cluster != null && cluster.isCycle()) {
                cycle(brush, line, cluster.path(), cluster.members().size(), "");
            } else if (cluster != null) {
                queue(brush, line, cluster);
            } else if (broken != null) {
                cycle(brush, line, broken.cycle(), 0, broken.victim());
                broken = null;
            }
        }
        brush.rightAligned(
                brush.fit(summary(graph, rows), TextStyle.TINY, box.width()),
                box.right(),
                box.bottom() - Spacing.SMALL,
                TextStyle.TINY,
                Tone.MUTED);
        if (graph.clusters().isEmpty()
                && brush.moment
                        .freshDeadlock()
                        .filter(deadlock -> !deadlock.cycle().isEmpty())
                        .isEmpty()) {
            long locked = graph.locks().stream().map(Lock::target).distinct().count();
            brush.centred("Nobody is waiting for a lock", box.centreX(), box.centreY() - 9, TextStyle.BODY, Tone.MUTED);
            brush.centred(
                    locked == 0 ? "" : Words.count(locked, "lock") + " held",
                    box.centreX(),
                    box.centreY() + 11,
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
    }

    /** Assigns clusters to rows. Each keeps its row where it can; cycles and the selected fan's cluster come first. */
    private static WaitGraph.@Nullable Cluster[] place(PaneBrush brush, List<WaitGraph.Cluster> clusters, int rows) {
        List<WaitGraph.Cluster> chosen = clusters.stream()
                .sorted(Comparator.comparing((WaitGraph.Cluster cluster) -> !cluster.isCycle())
                        .thenComparing(cluster -> !cluster.members().contains(brush.view.fan())
                                && !cluster.members().contains(brush.view.you()))
                        .thenComparingInt(WaitGraph.Cluster::slot))
                .limit(rows)
                .sorted(Comparator.comparingInt(WaitGraph.Cluster::slot))
                .toList();
        WaitGraph.Cluster[] shown = new WaitGraph.Cluster[rows];
        for (WaitGraph.Cluster cluster : chosen) {
            shown[cluster.slot() < rows ? cluster.slot() : Arrays.asList(shown).indexOf(null)] = cluster;
        }
        return shown;
    }

    private static void queue(PaneBrush brush, Box line, WaitGraph.Cluster cluster) {
        List<WaitGraph.Edge> path = cluster.path();
        WaitGraph.Edge last = path.get(path.size() - 1);
        double y = line.centreY();
        double width = line.width() * 0.135;
        Box root = node(brush, cluster.root(), line.right() - width, y, width, false);
        Box first = node(brush, last.waiter(), line.x() + line.width() * 0.355, y, width, false);
        link(brush, last, first, root, line);
        Box tail = first;
        int drawn = 2;
        if (path.size() > 1) {
            tail = node(brush, path.get(path.size() - 2).waiter(), line.x() + line.width() * 0.17, y, width, false);
            Glyphs.arrow(
                    brush,
                    List.of(new Point(tail.right() + 2, y), new Point(first.x() - 2, y)),
                    Tone.MUTED,
                    1.6,
                    false);
            drawn++;
        }
        if (cluster.members().size() > drawn) {
            Box more = new Box(line.x(), y - NODE_HEIGHT / 2, line.width() * 0.12, NODE_HEIGHT);
            brush.fill(more, 12, Tone.WASH);
            brush.centred("+" + (cluster.members().size() - drawn), more.centreX(), y, TextStyle.SMALL_BOLD, Tone.INK);
            Glyphs.arrow(
                    brush, List.of(new Point(more.right() + 2, y), new Point(tail.x() - 2, y)), Tone.MUTED, 1.6, false);
        }
    }

    /** With a {@code victim}, this is a cycle that the server has just broken. */
    private static void cycle(PaneBrush brush, Box line, List<WaitGraph.Edge> path, int members, String victim) {
        brush.fill(line, Spacing.RADIUS_TILE, victim.isEmpty() ? Tone.DANGER_WASH : Tone.WASH);
        List<WaitGraph.Edge> ring = new ArrayList<>(path);
        Collections.rotate(
                ring,
                -Math.max(0, ring.stream().map(WaitGraph.Edge::waiter).toList().indexOf(victim)));
        int drawn = Math.min(LONGEST_CYCLE, ring.size());
        double width = line.width() * 0.135;
        double y = line.y() + 14;
        Box span = line.inset(0, 6, 0, line.width() * 0.17);
        List<Box> nodes = new ArrayList<>();
        for (int i = 0; i < drawn; i++) {
            String party = ring.get(i).waiter();
            nodes.add(node(
                    brush,
                    party,
                    span.x() + (span.width() - width) * i / Math.max(1, drawn - 1),
                    y,
                    width,
                    party.equals(victim)));
        }
        for (int i = 0; i + 1 < drawn; i++) {
            link(brush, ring.get(i), nodes.get(i), nodes.get(i + 1), line);
        }
        Box from = nodes.get(drawn - 1);
        Box to = nodes.get(0);
        double low = line.bottom() - 10;
        Glyphs.arrow(
                brush,
                List.of(
                        new Point(from.centreX(), from.bottom() + 1),
                        new Point(from.centreX() - 8, low),
                        new Point(to.right() + 14, low),
                        new Point(to.right() - 3, to.bottom() - 1)),
                Tone.DANGER,
                2,
                GraphPane.isGuess(brush.moment, ring.get(drawn - 1)));
        if (ring.size() == drawn) {
            GraphPane.label(
                    brush,
                    ring.get(drawn - 1),
                    List.of(new Point(span.centreX(), low), new Point(span.centreX() + width * 1.2, low)),
                    span.width() / 2,
                    line);
        }
        String note = !victim.isEmpty() ? "broken" : ring.size() > drawn ? ring.size() + " in cycle" : "cycle";
        brush.text(
                brush.fit(note, TextStyle.SMALL_BOLD, span.x() - line.x() - 10),
                line.x() + 8,
                y,
                TextStyle.SMALL_BOLD,
                Tone.DANGER);
        if (members > ring.size()) {
            brush.text(
                    brush.fit("+" + (members - ring.size()) + " behind", TextStyle.TINY, span.x() - line.x() - 10),
                    line.x() + 8,
                    low,
                    TextStyle.TINY,
                    Tone.MUTED);
        }
    }

    private static void link(PaneBrush brush, WaitGraph.Edge edge, Box from, Box to, Box line) {
        Point start = new Point(from.right() + 2, from.centreY());
        Point end = new Point(to.x() - 2, to.centreY());
        Glyphs.arrow(
                brush,
                List.of(start, end),
                edge.onCycle() ? Tone.DANGER : Tone.MUTED,
                edge.onCycle() ? 2 : 1.6,
                GraphPane.isGuess(brush.moment, edge));
        GraphPane.label(brush, edge, List.of(start.towards(end, 0.5).plus(-3, 0)), start.distance(end) - 12, line);
    }

    static Box node(PaneBrush brush, String party, double x, double y, double width, boolean victim) {
        Box box = new Box(x, y - NODE_HEIGHT / 2, width, NODE_HEIGHT);
        brush.claim(box.inset(1));
        brush.fill(box, 12, victim ? Tone.DANGER : brush.toneOf(party));
        brush.centred(
                Shortener.name(brush, (victim ? "× " : "") + party, List.of(), TextStyle.SMALL_BOLD, width - 8),
                box.centreX(),
                y,
                TextStyle.SMALL_BOLD,
                Tone.ON_COLOUR);
        if (party.equals(brush.view.fan())) {
            brush.frame(box.inset(-2.5), 14, Tone.INK, 2, false);
        }
        brush.spot(box, new HitTarget.OnFan(party));
        return box;
    }

    /** A summary of all waits, naming the root blocker of the largest cluster. Empty if the rows show everything. */
    private static String summary(WaitGraph graph, int rows) {
        return graph.clusters().stream()
                .max(Comparator.comparingInt(cluster -> cluster.members().size()))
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
