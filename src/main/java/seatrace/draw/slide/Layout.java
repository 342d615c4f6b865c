package seatrace.draw.slide;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import seatrace.draw.order.OrderPane;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Spacing;
import seatrace.draw.story.BeliefCards;
import seatrace.draw.story.StoryPane;
import seatrace.draw.tables.TableSheet;
import seatrace.trace.Event;
import seatrace.trace.Header;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/**
 * Where the panes go. It depends on the size and on what kind of race this is, so that nothing jumps from
 * one step to the next unless the scenario moves the focus or offers choices.
 *
 * @param controls room kept for the window's own controls; empty on a slide
 * @param drawer room for one of the window's tools, which then has the cards' place
 */
public record Layout(Map<Panel, Box> panes, Box controls, Box drawer) {
    /** A whole slide is laid out at this size and then scaled. */
    public static final double SLIDE_WIDTH = 1280;

    public static final double SLIDE_HEIGHT = 720;

    /** One pane by itself is drawn this much larger. */
    public static final double ENLARGED = 1.5;

    private static final double CHOICES_STRIP = 88;

    private static final Box NONE = new Box(0, 0, 0, 0);

    /** The window's working view, with the caption under the map. */
    public static Layout desk(History history, double width, double height, boolean drawer) {
        Box all = new Box(0, 0, width, height).inset(10);
        Map<Panel, Box> panes = new EnumMap<>(Panel.class);
        Box left = side(history, all, panes);
        Box controls = left.foot(32);
        Box rest = left.inset(0, 0, controls.height() + Spacing.PANE_GAP, 0);
        double caption = 54;
        double shared = rest.height() - caption - 2 * Spacing.PANE_GAP;
        double above = 0;
        if (!DataPane.isEmpty(history.header())) {
            Box map = rest.top(Math.min(
                    mapHeight(history, shared),
                    drawer ? Math.rint(shared * (hasBigVenue(history) ? 0.5 : 0.38)) : shared));
            panes.put(Panel.MAP, map);
            above = map.height() + Spacing.PANE_GAP;
        }
        panes.put(Panel.CAPTION, new Box(left.x(), rest.y() + above, left.width(), caption));
        Box lower = rest.inset(above + caption + Spacing.PANE_GAP, 0, 0, 0);
        if (!drawer) {
            panes.put(Panel.CARDS, lower);
        }
        return new Layout(panes, controls, drawer ? lower : NONE);
    }

    /** No panes, and all the room for one of the window's tools. */
    public static Layout sheet(double width, double height) {
        return new Layout(Map.of(), NONE, new Box(0, 0, width, height).inset(10));
    }

    /** A slide: the stamp, all panes or {@code only} one, and the caption across the foot. */
    public static Layout slide(History history, double width, double height, @Nullable Panel only) {
        double unit = only == null ? 1 : 1 / ENLARGED;
        Box all = new Box(0, 0, width, height).inset(6 * unit, 14 * unit, 12 * unit, 14 * unit);
        Map<Panel, Box> panes = new EnumMap<>(Panel.class);
        panes.put(Panel.STAMP, all.top(32 * unit));
        panes.put(Panel.CAPTION, all.foot(76 * unit));
        Box body = all.inset(36 * unit, 0, 76 * unit + Spacing.PANE_GAP, 0);
        if (only != null) {
            panes.put(only, body);
        } else if (DataPane.isEmpty(history.header())) {
            panes.put(Panel.CARDS, side(history, body, panes));
        } else {
            Box left = side(history, body, panes);
            Box map = left.top(mapHeight(history, left.height() - Spacing.PANE_GAP));
            panes.put(Panel.MAP, map);
            panes.put(Panel.CARDS, left.inset(map.height() + Spacing.PANE_GAP, 0, 0, 0));
        }
        return new Layout(panes, NONE, NONE);
    }

    /** Places the graph, timeline and verdict at the right, and returns the room to their left. */
    private static Box side(History history, Box all, Map<Panel, Box> panes) {
        Box right = all.inset(0, 0, 0, Math.rint(all.width() * 0.605));
        Box graph = right.top(Math.rint(right.height()
                * (!history.hasCrowd() && history.last().namedFans().size() <= 2 ? 0.42 : 0.37)));
        Event.Audited audit = history.last().audit();
        Box verdict =
                right.foot(audit.violations().size() + audit.values().size() > (history.hasCrowd() ? 0 : 3) ? 98 : 78);
        panes.put(Panel.GRAPH, graph);
        panes.put(
                Panel.TIMELINE,
                right.inset(graph.height() + Spacing.PANE_GAP, 0, verdict.height() + Spacing.PANE_GAP, 0));
        panes.put(Panel.VERDICT, verdict);
        return all.inset(0, right.width() + Spacing.PANE_GAP, 0, 0);
    }

    /** The data pane is taller for a big venue or a long table, and the cards get what is left. */
    private static double mapHeight(History history, double shared) {
        if (hasBigVenue(history)) {
            return Math.rint(Math.min(shared * 0.68, shared - 140));
        }
        if (!history.hasCrowd()) {
            // The story needs all the height that the rows can spare.
            Header header = history.header();
            boolean below = BeliefCards.standBelow(history);
            double least = header.database().redis() > 0 ? 190 : below && !header.showsSeats() ? 150 : 184;
            // Tables that share the width are drawn at less than their largest.
            double tables = Spacing.HEADER
                    + 10
                    + TableSheet.wantedHeight(history) * (header.tables().size() > 1 ? 0.75 : 1);
            return Math.rint(Math.min(Math.max(least, tables) + (below ? BeliefCards.STRIP : 0), shared * 0.52));
        }
        double usual = Math.min(shared * 0.52, Math.max(shared * 0.4, 190));
        double forTables = Spacing.HEADER + 10 + TableSheet.wantedHeight(history);
        double spare = Math.max(shared * 0.52, Math.min(shared * 0.72, shared - cardsHeight(history)));
        return Math.rint(Math.max(usual, Math.min(forTables, spare)));
    }

    /** About what the cards need to show their scripts whole. */
    private static double cardsHeight(History history) {
        double lines = history.scripts().stream()
                .mapToDouble(script -> script.lines().stream()
                        .mapToDouble(line -> Math.ceil(line.text().length() / 36.0))
                        .sum())
                .max()
                .orElse(0);
        double card = 1.12 * (66 + Spacing.LINE_CODE * lines);
        return Math.max(190, card);
    }

    /** With {@code upper} in the graph's place, and {@code lower} in the cards'. */
    public Layout withTabs(Panel upper, Panel lower) {
        return swapped(Panel.GRAPH, upper).swapped(Panel.CARDS, lower);
    }

    /** A big venue's map gives up some height to a story under it: that of some fans, or that of a selected double sale. */
    public Layout withRoomForStory(Moment moment, String seat) {
        boolean doubleSale =
                panes.containsKey(Panel.SEAT) && StoryPane.buyers(moment, seat).size() == 2;
        Panel teller = doubleSale ? Panel.SEAT : Panel.STORY;
        Box map = panes.get(Panel.MAP);
        Box lower = panes.get(teller);
        if (map == null || lower == null || !hasBigVenue(moment.history())) {
            return this;
        }
        double given =
                Math.max(0, map.height() - Math.rint((map.height() + lower.height()) * (doubleSale ? 0.38 : 0.52)));
        Map<Panel, Box> next = new EnumMap<>(panes);
        next.put(Panel.MAP, map.inset(0, 0, given, 0));
        next.put(teller, lower.inset(-given, 0, 0, 0));
        next.computeIfPresent(
                Panel.CAPTION, (panel, box) -> box.y() < lower.y() ? box.inset(-given, 0, given, 0) : box);
        return new Layout(next, controls, drawer);
    }

    /** Once a round has its verdict, the rounds' results take the place of the script or the charts. */
    public Layout withRounds(Moment moment) {
        return RoundsPane.results(moment).isEmpty() || !panes.containsKey(Panel.MAP)
                ? this
                : swapped(Panel.CARDS, Panel.ROUNDS).swapped(Panel.CHARTS, Panel.ROUNDS);
    }

    /** A question's choices take the place of the timeline and the verdict, or the foot of an enlarged pane. */
    public Layout withChoices(Moment moment) {
        if (ChoicesPane.shown(moment).isEmpty()) {
            return this;
        }
        Map<Panel, Box> next = new EnumMap<>(panes);
        Box timeline = panes.get(Panel.TIMELINE);
        Box verdict = panes.get(Panel.VERDICT);
        if (timeline != null && verdict != null) {
            next.keySet().removeAll(List.of(Panel.TIMELINE, Panel.VERDICT));
            next.put(Panel.CHOICES, timeline.top(verdict.bottom() - timeline.y()));
        } else {
            panes.forEach((panel, box) -> {
                if (Panel.ENLARGEABLE.contains(panel)) {
                    next.put(panel, box.inset(0, 0, CHOICES_STRIP + Spacing.PANE_GAP, 0));
                    next.put(Panel.CHOICES, box.foot(CHOICES_STRIP));
                }
            });
        }
        return new Layout(next, controls, drawer);
    }

    /** The default pane under the map: the story for named fans, the script for a crowd, and charts for a large one. */
    public static Panel lowerPane(History history) {
        return !history.hasCrowd() ? Panel.STORY : history.header().crowd() >= 200 ? Panel.CHARTS : Panel.CARDS;
    }

    /** The default pane at the top right: the order or the waits, whichever has something to say. */
    public static Panel upperPane(Moment moment) {
        return OrderPane.leads(moment) ? Panel.ORDER : Panel.GRAPH;
    }

    private Layout swapped(Panel out, Panel in) {
        Map<Panel, Box> next = new EnumMap<>(panes);
        Optional.ofNullable(next.remove(out)).ifPresent(box -> next.put(in, box));
        return new Layout(next, controls, drawer);
    }

    private static boolean hasBigVenue(History history) {
        return history.header().showsSeats() && history.venue().seats().size() > 12;
    }
}
