package seatrace.draw.waits;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.FanWords;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Lock;
import seatrace.trace.LockTarget;
import seatrace.trace.history.FanState;
import seatrace.trace.history.Moment;
import seatrace.trace.history.WaitGraph;

/** The wait-for graph of a few named fans. Each has a fixed place, so only the arrows come and go. */
final class NamedFansGraph {
    static final int MAX_FANS = 4;

    private static final double SIDE = 92;

    private final PaneBrush brush;
    private final Box box;
    private final double radius;
    private final Map<String, Point> places = new LinkedHashMap<>();

    private NamedFansGraph(PaneBrush brush, Box box, List<String> parties) {
        this.brush = brush;
        this.box = box;
        boolean pair = parties.size() <= 2;
        radius = Math.min(pair ? 27 : 21, box.height() * (pair ? 0.18 : 0.135));
        double side = pair ? box.width() * 0.15 : Math.min(SIDE, box.width() * 0.22) + radius;
        double left = box.x() + side;
        double right = box.right() - side;
        double top = pair ? box.centreY() - 14 : box.y() + Math.max(radius + 8, box.height() * 0.18);
        double bottom = box.bottom() - Math.max(radius + 4, box.height() * 0.16);
        List<Point> slots = List.of(
                new Point(left, top),
                new Point(right, top),
                new Point(parties.size() == 3 ? box.centreX() : right, bottom),
                new Point(left, bottom));
        for (String party : parties) {
            places.put(party, slots.get(places.size()));
        }
    }

    static List<String> parties(Moment moment) {
        WaitGraph graph = moment.graph();
        Stream<String> involved = Stream.concat(
                graph.locks().stream().map(Lock::holder),
                GraphPane.edgesShown(moment).stream().flatMap(edge -> Stream.of(edge.blocker(), edge.waiter())));
        return Stream.concat(moment.namedFans().stream(), involved).distinct().toList();
    }

    static void draw(PaneBrush brush, Box box, List<String> parties, Point pool) {
        NamedFansGraph graph = new NamedFansGraph(brush, box, parties);
        graph.places.forEach((party, place) -> {
            if (brush.moment
                    .fan(party)
                    .filter(fan -> fan.phase() == FanState.Phase.POOL)
                    .isPresent()) {
                Point bend = new Point(place.towards(pool, 0.8).x(), place.y() + Spacing.MEDIUM);
                Glyphs.arrow(brush, graph.outsideNodes(Glyphs.curve(place, bend, pool)), Tone.OUTLINE, 1.6, false);
            }
        });
        List<WaitGraph.Edge> edges = GraphPane.edgesShown(brush.moment);
        List<List<Point>> paths =
                edges.stream().map(edge -> graph.path(edge, edges)).toList();
        for (int i = 0; i < edges.size(); i++) {
            boolean cycle = edges.get(i).onCycle();
            Glyphs.arrow(
                    brush,
                    paths.get(i),
                    cycle ? Tone.DANGER : Tone.MUTED,
                    cycle ? 2.8 : 2,
                    GraphPane.isGuess(brush.moment, edges.get(i)));
        }
        graph.places.forEach(graph::node);
        for (int i = 0; i < edges.size(); i++) {
            List<Point> path = paths.get(i);
            List<Point> along = Stream.of(0.5, 0.38, 0.62, 0.26)
                    .map(share -> path.get((int) (share * (path.size() - 1))))
                    .toList();
            // The label leaves the arrow's head in sight.
            double room = Math.max(90, path.get(0).distance(path.get(path.size() - 1)) - 26);
            GraphPane.label(brush, edges.get(i), along, room, box.inset(-4));
        }
    }

    private List<Point> path(WaitGraph.Edge edge, List<WaitGraph.Edge> all) {
        Point from = requireNonNull(places.get(edge.waiter()));
        Point to = requireNonNull(places.get(edge.blocker()));
        if (from.equals(to)) {
            // A fan with two connections can wait for itself.
            return Glyphs.arc(from.plus(radius * 1.3, -radius * 0.6), radius * 0.8, -0.15, 0.55);
        }
        boolean mutual = all.stream()
                .anyMatch(other ->
                        other.waiter().equals(edge.blocker()) && other.blocker().equals(edge.waiter()));
        double bend = !mutual ? 0 : (places.size() == 2 ? Math.min(84, box.height() * 0.56) : 30) / from.distance(to);
        Point control = from.towards(to, 0.5).plus((to.y() - from.y()) * bend, (from.x() - to.x()) * bend);
        return outsideNodes(Glyphs.curve(from, control, to));
    }

    private List<Point> outsideNodes(List<Point> path) {
        List<Point> clear = path.stream()
                .filter(point -> places.values().stream().allMatch(node -> node.distance(point) > radius + 4))
                .toList();
        return clear.size() < 2 ? path : clear;
    }

    private void node(String party, Point place) {
        Box disc = Box.around(place.x(), place.y(), 2 * radius, 2 * radius);
        brush.claim(disc.inset(-2));
        brush.avatar(party, place, radius);
        brush.spot(disc, new HitTarget.OnFan(party));
        boolean victim = brush.moment
                .freshDeadlock()
                .filter(deadlock -> deadlock.victim().equals(party))
                .isPresent();
        if (victim) {
            Point badge = place.plus(radius * 0.8, -radius * 0.8);
            brush.fill(Box.around(badge.x(), badge.y(), 23, 23), 12, Tone.PANEL);
            brush.fill(Box.around(badge.x(), badge.y(), 19, 19), 10, Tone.DANGER);
            Glyphs.cross(brush, badge, 7, Tone.ON_COLOUR);
        }
        boolean beneath = places.size() <= 2;
        boolean leftwards = place.x() < box.centreX() - 1;
        double room = beneath
                ? box.width() * 0.3
                : leftwards ? disc.x() - box.x() : Math.min(130, box.right() - disc.right());
        List<String> lines = List.of(
                brush.fit(party, TextStyle.BODY_BOLD, room - Spacing.SMALL),
                brush.fit(victim ? "victim" : status(party, room - 2), TextStyle.SMALL, room - 2));
        for (int i = 0; i < 2; i++) {
            TextStyle style = i == 0 ? TextStyle.BODY_BOLD : TextStyle.SMALL;
            double width = brush.width(lines.get(i), style);
            double x = beneath ? place.x() - width / 2 : leftwards ? disc.x() - 7 - width : disc.right() + 7;
            double y = (beneath ? disc.bottom() + 13 : place.y() - 3) + Spacing.LINE_TIGHT * i;
            if (brush.claim(new Box(x, y - 7, width, 14))) {
                brush.text(lines.get(i), x, y, style, i == 0 ? Tone.INK : victim ? Tone.DANGER : Tone.MUTED);
            }
        }
    }

    private String status(String party, double room) {
        List<String> locked = brush.moment.graph().locks().stream()
                .filter(lock -> lock.holder().equals(party))
                .map(Lock::target)
                .distinct()
                .sorted(Comparator.comparing(target -> target instanceof LockTarget.Gap))
                .map(target -> target instanceof LockTarget.Table table
                        ? table.name()
                        : target instanceof LockTarget.Advisory lock && !lock.named()
                                ? "key " + lock.key()
                                : brush.moment.nameOf(target))
                .toList();
        if (!locked.isEmpty()) {
            String names = String.join(", ", locked);
            // A name that is cut short could be taken for another's.
            String count =
                    (brush.moment.mayMissRowLocks() ? "has at least " : "has ") + Words.count(locked.size(), "lock");
            return locked.size() > 2
                    ? count
                    : brush.firstThatFits(TextStyle.SMALL, room, "locked " + names, "has " + names, count);
        }
        return brush.moment
                .fan(party)
                .map(fan -> switch (fan.phase()) {
                    case POOL -> "waits for pool";
                    case ENDED -> FanWords.status(fan, brush.moment);
                    default -> "no lock seen";
                })
                .orElse("");
    }
}
