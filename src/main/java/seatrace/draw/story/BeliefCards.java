package seatrace.draw.story;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.FanWords;
import seatrace.draw.pane.PaneBrush;
import seatrace.draw.pane.Shortener;
import seatrace.io.Words;
import seatrace.trace.Header;
import seatrace.trace.Series;
import seatrace.trace.TableSpec;
import seatrace.trace.history.FanState;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** What each named fan has read and written, beside the committed rows. */
public final class BeliefCards {
    /** The height that they take where they stand under the rows. */
    public static final double STRIP = 62;

    private static final double FLANK = 168;
    private static final double CHIP = 36;
    private static final double GAP = 4;
    private static final int MOST_DESCRIBED = 8;
    private static final int FEW_SEATS = 12;

    private BeliefCards() {}

    /** A few seats keep room for fans who have yet to come, so that no seat moves between two clicks on it. */
    private static boolean apply(History history) {
        boolean fewSeats =
                history.header().showsSeats() && history.venue().seats().size() <= FEW_SEATS;
        return !history.hasCrowd()
                && !history.header().tables().isEmpty()
                && (fewSeats || !history.last().namedFans().isEmpty());
    }

    /** Whether they stand under the rows, because the picture of those needs the whole width or the fans are many. */
    public static boolean standBelow(History history) {
        Header header = history.header();
        return apply(history)
                && (header.tables().size() > 1
                        || header.database().redis() > 0
                        || header.database().replica()
                        || header.admit() > 0
                        || history.last().namedFans().size() > 4
                        || header.tables().get(0).picture() == TableSpec.Picture.QUEUE
                        || history.last().table(header.tables().get(0).name()).longestCells().entrySet().stream()
                                        .mapToInt(cell -> 3
                                                + Math.max(
                                                        cell.getKey().length(),
                                                        cell.getValue().length()))
                                        .sum()
                                > 40);
    }

    public static String describe(Moment moment) {
        return !apply(moment.history())
                ? ""
                : chosen(moment, MOST_DESCRIBED).stream()
                        .map(fan -> Map.entry(fan, Belief.of(moment, fan)))
                        .filter(beliefs -> !beliefs.getValue().isEmpty())
                        .map(beliefs -> ". " + beliefs.getKey() + " "
                                + beliefs.getValue().stream().map(Belief::words).collect(Collectors.joining(", ")))
                        .collect(Collectors.joining());
    }

    /** Returns the room that is left for the committed rows. With too little for both, the rows get it all. */
    public static Box draw(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        if (!apply(moment.history())) {
            return box;
        }
        if (standBelow(moment.history())) {
            if (box.height() < STRIP + 76) {
                return box;
            }
            strip(brush, box.foot(STRIP - 4));
            return box.inset(0, 0, STRIP, 0);
        }
        if (box.width() < 540 || box.height() < 64) {
            return box;
        }
        double flank = Math.min(FLANK * 1.2, Math.max(FLANK * 0.8, (box.width() - 420) / 2));
        List<String> fans = moment.namedFans();
        int all = moment.history().last().namedFans().size();
        for (int i = 0; i < fans.size(); i++) {
            // As in the story, the first fan is on the left and the second on the right.
            boolean left = all == 4 ? i % 2 == 0 : i == 0;
            int onSide = left ? (all == 4 ? 2 : 1) : (all > 2 ? 2 : 1);
            Box side = new Box(left ? box.x() : box.right() - flank, box.y(), flank, box.height());
            card(brush, side.cell(all == 4 ? i / 2 : Math.max(0, i - 1), 1, onSide, GAP), fans.get(i), false);
        }
        boolean bothSides = all > 1 || moment.history().header().showsSeats();
        return box.inset(0, bothSides ? flank + Spacing.MEDIUM : 0, 0, flank + Spacing.MEDIUM);
    }

    private static void strip(PaneBrush brush, Box box) {
        int all = brush.moment.namedFans().size();
        int most = Math.max(1, (int) (box.width() / FLANK));
        double more = all > most ? 50 : 0;
        List<String> fans = chosen(brush.moment, most);
        for (int i = 0; i < fans.size(); i++) {
            card(brush, box.inset(0, more, 0, 0).cell(i, fans.size(), 1, Spacing.MEDIUM), fans.get(i), true);
        }
        if (all > most) {
            brush.rightAligned("+" + (all - most), box.right(), box.centreY() - 8, TextStyle.TITLE, Tone.MUTED);
            brush.rightAligned(
                    Words.noun(all - most, "fan"), box.right(), box.centreY() + 8, TextStyle.SMALL, Tone.MUTED);
        }
    }

    /** Those who acted last, in their usual order. */
    private static List<String> chosen(Moment moment, int most) {
        List<String> fans = moment.namedFans();
        return fans.stream()
                .sorted(Comparator.comparingLong(fan -> {
                    Series<FanState> log = moment.history().fan(fan);
                    return -Math.max(moment.history().start(), log.time(log.countAt(moment.time()) - 1));
                }))
                .limit(most)
                .sorted(Comparator.comparingInt(fans::indexOf))
                .toList();
    }

    private static void card(PaneBrush brush, Box box, String fan, boolean across) {
        List<Belief> all = Belief.of(brush.moment, fan);
        boolean tall = box.height() >= 110;
        double head = tall ? 36 : 21;
        heading(brush, box.top(head), fan, tall);
        Box room = box.inset(head + (tall ? GAP : 1), 0, 0, 0);
        int most = across ? Math.max(1, (int) (room.width() / 130)) : (int) ((room.height() + GAP) / 32);
        List<Belief> shown = all.stream()
                .sorted(Comparator.comparing(Belief::standing))
                .limit(most)
                .sorted(Comparator.comparingLong(Belief::at))
                .toList();
        for (int i = 0; i < shown.size(); i++) {
            Box chip = across
                    ? room.cell(i, Math.max(Math.min(2, most), shown.size()), 1, GAP)
                    : room.top(Math.min(room.height(), shown.size() * (CHIP + 10 + GAP) - GAP))
                            .cell(i, 1, shown.size(), GAP);
            chip(brush, chip, fan, shown.get(i));
        }
    }

    private static void heading(PaneBrush brush, Box box, String fan, boolean tall) {
        Moment moment = brush.moment;
        double radius = tall ? 16 : 9;
        brush.avatar(fan, new Point(box.x() + radius, box.centreY()), radius);
        brush.spot(box, new HitTarget.OnFan(fan));
        double x = box.x() + 2 * radius + Spacing.SMALL;
        TextStyle style = tall ? TextStyle.bold(16) : TextStyle.BODY_BOLD;
        String name = Shortener.name(brush, fan, moment.namedFans(), style, (box.right() - x) * (tall ? 1 : 0.5));
        double end = brush.text(name, x, box.centreY() - (tall ? 8 : 0), style, brush.toneOf(fan));
        FanState state = moment.fan(fan).orElseThrow();
        double from = tall ? x : end + Spacing.SMALL;
        OptionalLong snapshot = state.blocked() == null ? Belief.snapshot(moment, fan) : OptionalLong.empty();
        String status = brush.firstThatFits(
                TextStyle.SMALL,
                box.right() - from,
                snapshot.isPresent()
                        ? new String[] {
                            "snapshot of step " + moment.history().beats().countAt(snapshot.getAsLong()),
                            "in a snapshot"
                        }
                        : new String[] {FanWords.status(state, moment), state.blocked() == null ? "" : "blocked"});
        brush.text(
                status,
                from,
                box.centreY() + (tall ? 9 : 0),
                TextStyle.SMALL,
                state.blocked() != null ? Tone.DANGER : snapshot.isPresent() ? brush.toneOf(fan) : Tone.MUTED);
    }

    private static void chip(PaneBrush brush, Box box, String fan, Belief belief) {
        Tone tone =
                switch (belief.standing()) {
                    case SPOILED -> Tone.DANGER;
                    case UNCOMMITTED -> brush.toneOf(fan);
                    case READ, SETTLED -> Tone.INK;
                };
        if (belief.standing() == Belief.Standing.UNCOMMITTED) {
            Glyphs.dottedFrame(brush, box.inset(1), Spacing.RADIUS_PANE, tone);
        } else if (belief.standing() == Belief.Standing.SPOILED) {
            brush.fill(box, Spacing.RADIUS_PANE, Tone.DANGER_WASH);
            brush.frame(box.inset(0.7), Spacing.RADIUS_PANE, tone, 1.4, false);
        } else {
            brush.fill(box, Spacing.RADIUS_PANE, Tone.WASH);
        }
        double room = box.width() - 10;
        TextStyle large = TextStyle.bold(Math.min(18, box.height() * 0.42));
        // The longest wording that can still be read from afar, as large as it goes.
        String says = fitted(brush, belief.says(), large.atMost(14), room);
        TextStyle style = large.atMost(large.size() * room / brush.width(says, large));
        TextStyle small = TextStyle.plain(Math.max(11, Math.min(13, box.height() * 0.32)));
        String note = fitted(brush, belief.note(), small, room);
        brush.centred(says, box.centreX(), box.y() + box.height() * (note.isEmpty() ? 0.5 : 0.3), style, tone);
        brush.centred(note, box.centreX(), box.y() + box.height() * 0.73, small, tone == Tone.INK ? Tone.MUTED : tone);
    }

    private static String fitted(PaneBrush brush, List<String> wordings, TextStyle style, double room) {
        String whole = brush.firstThatFits(style, room, wordings.toArray(String[]::new));
        return whole.isEmpty() ? brush.fit(wordings.get(wordings.size() - 1), style, room) : whole;
    }
}
