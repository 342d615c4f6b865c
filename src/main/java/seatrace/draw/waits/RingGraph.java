package seatrace.draw.waits;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.LockTarget;
import seatrace.trace.history.Deadlock;
import seatrace.trace.history.Moment;
import seatrace.trace.history.WaitGraph;

/** One long cycle in the whole pane: half of its fans along the top, and the rest back along the bottom. */
final class RingGraph {
    private static final double FOOTER = 14;

    private RingGraph() {}

    /** A crowd's short cycles share the pane with its queues. */
    static boolean isNeeded(Moment moment) {
        return cycle(moment).size() > (moment.isCrowdReleased() ? QueueGraph.LONGEST_CYCLE : 2);
    }

    /** The longest that stands, or else the one just broken. */
    private static List<WaitGraph.Edge> cycle(Moment moment) {
        return moment.graph().clusters().stream()
                .filter(WaitGraph.Cluster::isCycle)
                .map(WaitGraph.Cluster::path)
                .max(Comparator.comparingInt(List::size))
                .or(() -> moment.freshDeadlock().map(Deadlock::cycle))
                .orElse(List.of());
    }

    static void draw(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        boolean standing = moment.graph().hasCycle();
        String victim =
                standing ? "" : moment.freshDeadlock().map(Deadlock::victim).orElse("");
        List<WaitGraph.Edge> ring = new ArrayList<>(cycle(moment));
        // Whoever the cycle was read from, each fan keeps its place.
        List<String> fans = ring.stream().map(WaitGraph.Edge::waiter).toList();
        Collections.rotate(ring, -fans.indexOf(Collections.min(fans)));
        int across = (ring.size() + 1) / 2;
        Box field = box.inset(1, 0, FOOTER + 2, 0);
        double width = Math.min(62, Math.min(field.width() / across * 0.62, field.width() / across - 10));
        double pitch = (field.width() - width) / (across - 1);
        // In a long cycle there is room for keys alone.
        Set<String> tables = ring.stream()
                .map(edge -> edge.cause().target() instanceof LockTarget.Row row ? row.table() + " " : "")
                .collect(Collectors.toSet());
        String shared = across > 3 && tables.size() == 1 ? tables.iterator().next() : "";
        List<Box> nodes = new ArrayList<>();
        for (int i = 0; i < ring.size(); i++) {
            boolean top = i < across;
            int below = ring.size() - across;
            double share = top ? (double) i / (across - 1) : below == 1 ? 0.5 : 1 - (double) (i - across) / (below - 1);
            String fan = ring.get(i).waiter();
            nodes.add(QueueGraph.node(
                    brush,
                    fan,
                    field.x() + share * (field.width() - width),
                    top ? field.y() + 12 : field.bottom() - 12,
                    Math.max(2, width),
                    fan.equals(victim)));
        }
        List<List<Point>> arrows = IntStream.range(0, ring.size())
                .mapToObj(i -> between(nodes.get(i), nodes.get((i + 1) % ring.size())))
                .toList();
        for (int i = 0; i < ring.size(); i++) {
            Glyphs.arrow(brush, arrows.get(i), Tone.DANGER, 2.2, GraphPane.isGuess(moment, ring.get(i)));
        }
        for (int i = 0; i < ring.size(); i++) {
            Point from = arrows.get(i).get(0);
            Point to = arrows.get(i).get(1);
            Point middle = from.towards(to, 0.5);
            if (from.y() != to.y()) {
                double room = Math.min(field.width() / 2 - 4, 170);
                // Labels at the sides move inwards until they are within the pane.
                double inwards = middle.x() < field.centreX() ? 1 : -1;
                List<Point> places = IntStream.range(0, 9)
                        .mapToObj(step -> middle.plus(inwards * 8 * step, 0))
                        .toList();
                GraphPane.label(brush, ring.get(i), shared, places, room, box);
            } else if (from.distance(to) > 120) {
                GraphPane.label(brush, ring.get(i), shared, List.of(middle), from.distance(to) - 22, box.inset(-4));
            } else {
                double inwards = middle.y() < field.centreY() ? 1 : -1;
                GraphPane.label(
                        brush,
                        ring.get(i),
                        shared,
                        List.of(middle.plus(0, inwards * 23), middle.plus(0, inwards * 29)),
                        pitch - 3,
                        box);
            }
        }
        long others = moment.graph().waits().stream()
                .filter(wait -> !fans.contains(wait.waiter()))
                .count();
        String note = (standing ? "A cycle of " : "Broken: a cycle of ")
                + ring.size()
                + (shared.isEmpty() ? "" : ", on rows of " + shared.strip())
                + (others > 0 ? " · " + Words.number(others) + " more waiting" : "");
        brush.centred(
                brush.fit(note, TextStyle.TINY, box.width()),
                box.centreX(),
                box.bottom() - FOOTER / 2,
                TextStyle.TINY,
                Tone.MUTED);
    }

    private static List<Point> between(Box from, Box to) {
        if (from.y() == to.y()) {
            return from.x() < to.x()
                    ? List.of(new Point(from.right() + 2, from.centreY()), new Point(to.x() - 2, to.centreY()))
                    : List.of(new Point(from.x() - 2, from.centreY()), new Point(to.right() + 2, to.centreY()));
        }
        return from.y() < to.y()
                ? List.of(new Point(from.centreX(), from.bottom() + 2), new Point(to.centreX(), to.y() - 2))
                : List.of(new Point(from.centreX(), from.y() - 2), new Point(to.centreX(), to.bottom() + 2));
    }
}
