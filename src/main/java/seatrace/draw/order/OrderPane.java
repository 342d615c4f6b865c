package seatrace.draw.order;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Anomaly;
import seatrace.trace.Dependency;
import seatrace.trace.Event;
import seatrace.trace.history.Count;
import seatrace.trace.history.Moment;

/** Who must come first: an arrow goes from a fan to one who must follow it in any one-at-a-time order. */
public final class OrderPane {
    private static final String NOT_RECORDED = "No order was recorded for this race";
    private static final String DIRTY_READ = "Dirty read";
    private static final int MOST_FANS = 8;

    private final PaneBrush brush;
    private final Event.OrderFound order;
    private final List<Dependency> arrows;
    /** Whether the one arrow is a dirty read, which is wrong without any cycle. */
    private final boolean dirty;

    private OrderPane(PaneBrush brush, Event.OrderFound order) {
        this.brush = brush;
        this.order = order;
        Optional<Dependency> dirtyRead = dirtyRead(brush.moment, order);
        dirty = dirtyRead.isPresent();
        arrows = dirtyRead.map(List::of).orElseGet(() -> shown(order));
    }

    /** Whether it has more to say than the wait-for graph: nobody waits, and there is an order or else no lock. */
    public static boolean leads(Moment moment) {
        return !moment.isCrowdReleased()
                && moment.graph().waits().isEmpty()
                && moment.count(Count.POOL_QUEUE) == 0
                && moment.freshDeadlock().isEmpty()
                && moment.order()
                        .filter(order -> !order.arrows().isEmpty()
                                || dirtyRead(moment, order).isPresent()
                                || moment.graph().locks().isEmpty())
                        .isPresent();
    }

    /** The name of what the fans' committed work comes to, if it fits no order. */
    public static Optional<Anomaly> settledAnomaly(Moment moment) {
        return moment.order().filter(OrderWords::isSettled).map(Event.OrderFound::anomaly);
    }

    public static String describe(Moment moment) {
        return moment.order()
                .map(order -> dirtyRead(moment, order)
                        .map(arrow -> DIRTY_READ + ". " + arrow.words())
                        .orElseGet(() -> Stream.of(
                                        OrderWords.name(order).stream().limit(1),
                                        shown(order).stream().limit(12).map(arrow -> OrderWords.sentence(order, arrow)),
                                        Stream.of(
                                                OrderWords.conclusion(moment, order), OrderWords.caveat(moment, order)))
                                .flatMap(parts -> parts)
                                .filter(part -> !part.isEmpty())
                                .collect(Collectors.joining(". "))))
                .orElse(NOT_RECORDED);
    }

    private static List<Dependency> shown(Event.OrderFound order) {
        return order.cycle().isEmpty() ? order.arrows() : order.cycle();
    }

    /** The first dirty read as an arrow, if the order has none of its own to show. */
    private static Optional<Dependency> dirtyRead(Moment moment, Event.OrderFound order) {
        return moment.steps(moment.namedFans()).stream()
                .filter(step -> order.arrows().isEmpty() && order.refused().isEmpty())
                .flatMap(step -> step.dirty().stream())
                .findFirst()
                .map(read -> new Dependency(
                        Dependency.Kind.READ_OF_WRITE,
                        read.write(),
                        read.read(),
                        read.read().fan() + " read " + read.saw() + " from "
                                + read.write().fan() + "'s write",
                        Dependency.Basis.UNCOMMITTED));
    }

    public static void draw(PaneBrush brush, Box box) {
        double titleEnd = brush.panel(box, "Who must come first?");
        Event.OrderFound order = brush.moment.order().orElse(null);
        if (order == null) {
            brush.centred(
                    brush.fit(NOT_RECORDED, TextStyle.BODY, box.width() - 20),
                    box.centreX(),
                    box.centreY(),
                    TextStyle.BODY,
                    Tone.MUTED);
            return;
        }
        // Alone on a slide it has room to spare.
        double scale = Math.max(1, Math.min(box.width() / 490, box.height() / 250));
        double right = box.right() - Spacing.PANE_PADDING - brush.view.reserved();
        OrderPane pane = new OrderPane(brush, order);
        boolean named = pane.name(
                new Box(titleEnd + Spacing.MEDIUM, box.y() + 8, right - titleEnd - Spacing.MEDIUM, 24), false);
        brush.magnified(
                box.inset(Spacing.HEADER, Spacing.PANE_PADDING, Spacing.SMALL, Spacing.PANE_PADDING),
                scale,
                (scaled, body) -> new OrderPane(scaled, order).body(body, named));
    }

    /** Returns whether the anomaly's name found room, or there is none. */
    private boolean name(Box room, boolean centred) {
        List<String> wordings = dirty ? List.of(DIRTY_READ) : OrderWords.name(order);
        String name = brush.firstThatFits(
                TextStyle.TITLE,
                room.width() - 22,
                wordings.stream().limit(centred ? 2 : 1).toArray(String[]::new));
        if (name.isEmpty()) {
            return wordings.isEmpty();
        }
        double width = brush.width(name, TextStyle.TITLE) + 22;
        Box pill = new Box(centred ? room.centreX() - width / 2 : room.right() - width, room.y(), width, room.height());
        Tone tone = order.anomaly() == null && !dirty ? Tone.INK : Tone.DANGER;
        if (order.anomaly() == null || OrderWords.isSettled(order)) {
            brush.tint(pill, 12, tone);
        } else {
            Glyphs.dottedFrame(brush, pill, 11, tone);
        }
        brush.centred(name, pill.centreX(), pill.centreY(), TextStyle.TITLE, tone);
        return true;
    }

    private void body(Box whole, boolean named) {
        Box box = whole;
        List<String> foot = new ArrayList<>(brush.wrap(
                dirty ? "" : OrderWords.caveat(brush.moment, order),
                TextStyle.SMALL,
                box.width(),
                box.height() > 170 ? 2 : 1));
        foot.removeIf(String::isEmpty);
        for (int i = 0; i < foot.size(); i++) {
            brush.centred(
                    foot.get(i),
                    box.centreX(),
                    box.bottom() - 7 - 14 * (foot.size() - 1 - i),
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
        box = box.inset(0, 0, 14 * foot.size(), 0);
        String conclusion =
                dirty ? "One at a time, nobody sees what is not committed" : OrderWords.conclusion(brush.moment, order);
        TextStyle style =
                brush.width(conclusion, TextStyle.plain(15)) <= box.width() ? TextStyle.plain(15) : TextStyle.BODY;
        brush.centred(
                brush.fit(conclusion, style, box.width()),
                box.centreX(),
                box.bottom() - 11,
                style,
                order.refused().isEmpty() ? Tone.MUTED : Tone.INK);
        box = box.inset(0, 0, 24, 0);
        List<String> involved = arrows.isEmpty() ? brush.moment.namedFans() : OrderWords.sorted(arrows);
        if (order.cycle().size() <= 3) {
            // Fans keep their places from step to step, unless the arrows of a long cycle would then cross.
            involved = involved.stream()
                    .sorted(Comparator.comparingInt(brush.moment.namedFans()::indexOf))
                    .toList();
        }
        if (involved.size() == 2) {
            Box between = pair(box, involved);
            if (!named) {
                name(between, true);
            }
            return;
        }
        if (!named) {
            name(box.top(24), true);
            box = box.inset(26, 0, 0, 0);
        }
        ring(box, involved.stream().limit(MOST_FANS).toList());
    }

    /** Two fans, with each arrow's sentence beside it. Returns the room between them. */
    private Box pair(Box box, List<String> fans) {
        TextStyle large = TextStyle.bold(15);
        TextStyle style =
                arrows.stream().allMatch(arrow -> brush.width(OrderWords.sentence(order, arrow), large) <= box.width())
                        ? large
                        : TextStyle.BODY_BOLD;
        int lines = box.height() >= 130
                        && arrows.stream()
                                .anyMatch(arrow -> brush.width(OrderWords.sentence(order, arrow), style) > box.width())
                ? 2
                : 1;
        double label = 6 + 16 * lines;
        double reach = Math.max(4, Math.min(58, box.height() / 2 - label - 2));
        double radius = Math.max(12, Math.min(30, reach * 0.7));
        Point left = new Point(box.x() + box.width() * 0.12, box.centreY());
        Point right = new Point(box.right() - box.width() * 0.12, box.centreY());
        for (Dependency arrow : arrows) {
            boolean rightwards = arrow.first().fan().equals(fans.get(0));
            double side = arrows.size() == 1 || !rightwards ? -1 : 1;
            Point control = new Point(box.centreX(), box.centreY() + side * 2 * reach);
            arrow(arrow, Glyphs.curve(rightwards ? left : right, control, rightwards ? right : left), radius, 3);
            List<String> words = brush.wrap(OrderWords.sentence(order, arrow), style, box.width(), lines);
            for (int i = 0; i < words.size() && box.height() >= 56; i++) {
                brush.centred(
                        words.get(i),
                        box.centreX(),
                        box.centreY() + side * (reach + 3 + label / 2) + (i - (words.size() - 1) / 2.0) * 16,
                        style,
                        Tone.INK);
            }
        }
        node(fans.get(0), left, radius);
        node(fans.get(1), right, radius);
        return Box.around(
                box.centreX(), box.centreY(), right.x() - left.x() - 2 * radius - 16, Math.min(24, 2 * reach + 8));
    }

    /** Any other number of fans, with numbered arrows and their sentences in a list. */
    private void ring(Box box, List<String> fans) {
        double size = Math.min(box.height(), box.width() * 0.4);
        double radius = Math.max(8, Math.min(20, size / (fans.size() > 4 ? 11 : 7.5)));
        Point centre = new Point(
                arrows.isEmpty() ? box.centreX() : box.x() + size / 2,
                box.centreY() + (fans.size() == 3 ? size * 0.08 : 0));
        Map<String, Point> places = new LinkedHashMap<>();
        for (String fan : fans) {
            double turn = places.size() / (double) fans.size();
            places.put(
                    fan,
                    Glyphs.arc(centre, fans.size() == 1 ? 0 : size / 2 - radius, turn, turn)
                            .get(0));
        }
        places.forEach((fan, place) -> brush.claim(Box.around(place.x(), place.y(), 1.7 * radius, 1.7 * radius)));
        Box list = box.inset(0, 0, 0, size + Spacing.MEDIUM);
        int rows = (int) (list.height() / 17);
        int each = Math.max(1, Math.min(3, rows / Math.max(1, arrows.size())));
        int listed = arrows.size() <= rows ? arrows.size() : Math.max(0, rows - 1);
        List<Runnable> numbers = new ArrayList<>();
        List<List<String>> sentences = arrows.stream()
                .limit(listed)
                .map(arrow ->
                        brush.wrap(OrderWords.sentence(order, arrow), TextStyle.BODY_BOLD, list.width() - 20, each))
                .toList();
        double used = 17.0 * (sentences.stream().mapToInt(List::size).sum() + (listed < arrows.size() ? 1 : 0));
        double gap = Math.max(0, Math.min(8, (list.height() - used) / Math.max(1, listed)));
        double y = list.centreY() - (used + gap * (listed - 1)) / 2 + 8.5;
        for (int i = 0; i < arrows.size(); i++) {
            Point from = places.get(arrows.get(i).first().fan());
            Point to = places.get(arrows.get(i).second().fan());
            String number = Integer.toString(i + 1);
            if (from != null && to != null) {
                arrow(arrows.get(i), Glyphs.curve(from, from.towards(to, 0.5), to), radius, 2.2);
                if (i < listed && from.distance(to) > 2 * radius + 16) {
                    Point middle = from.towards(to, 0.5);
                    double aside = 12 / from.distance(to);
                    Point one = middle.plus((to.y() - from.y()) * aside, (from.x() - to.x()) * aside);
                    Point other = one.towards(middle, 2);
                    numbers.add(() -> number(number, one.distance(centre) >= other.distance(centre) ? one : other));
                }
            }
            if (i < listed) {
                brush.text(number, list.x(), y, TextStyle.SMALL_BOLD, Tone.MUTED);
                for (String line : sentences.get(i)) {
                    brush.text(line, list.x() + 20, y, TextStyle.BODY_BOLD, Tone.INK);
                    y += 17;
                }
                y += gap;
            }
        }
        if (listed < arrows.size() && rows > 0) {
            brush.text(
                    "and " + Words.count(arrows.size() - listed, "more arrow"),
                    list.x() + 20,
                    y,
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
        numbers.forEach(Runnable::run);
        if (size >= (fans.size() > 4 ? 70 : 44)) {
            places.forEach((fan, place) -> node(fan, place, radius));
        }
    }

    private void number(String number, Point at) {
        Box disc = Box.around(at.x(), at.y(), 16, 16);
        if (brush.claim(disc)) {
            brush.fill(disc, 8, Tone.WASH);
            brush.centred(number, at.x(), at.y(), TextStyle.TINY_BOLD, Tone.INK);
        }
    }

    private void arrow(Dependency arrow, List<Point> between, double radius, double width) {
        List<Point> path = between.stream()
                .filter(point -> point.distance(between.get(0)) > radius + 4
                        && point.distance(between.get(between.size() - 1)) > radius + 4)
                .toList();
        if (path.size() < 2) {
            return;
        }
        boolean blamed = dirty
                || order.cycle().contains(arrow)
                || arrow.first().fan().equals(order.refused())
                || arrow.second().fan().equals(order.refused());
        Tone tone = blamed ? Tone.DANGER : Tone.MUTED;
        if (arrow.basis() == Dependency.Basis.UNCOMMITTED) {
            Glyphs.dottedArrow(brush, path, tone, width);
        } else {
            Glyphs.arrow(brush, path, tone, width, arrow.basis() == Dependency.Basis.INFERRED);
        }
    }

    private void node(String fan, Point place, double radius) {
        brush.avatar(fan, place, radius);
        brush.spot(Box.around(place.x(), place.y(), 2 * radius, 2 * radius), new HitTarget.OnFan(fan));
        if (fan.equals(order.refused())) {
            Point badge = place.plus(-radius * 0.8, -radius * 0.8);
            brush.fill(Box.around(badge.x(), badge.y(), 21, 21), 11, Tone.PANEL);
            brush.fill(Box.around(badge.x(), badge.y(), 17, 17), 9, Tone.DANGER);
            Glyphs.cross(brush, badge, 6, Tone.ON_COLOUR);
        }
    }
}
