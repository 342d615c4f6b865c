package seatrace.draw.seats;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.trace.SeatRow;
import seatrace.trace.history.Moment;
import seatrace.trace.history.Seating;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/** The venue: stage, rows and seats as committed. */
public final class SeatMap {
    private static final double LABELLED_PITCH = 52;
    static final double LEGEND = 30;
    /** With more seats in sight than this, each is only a dot. */
    static final int MAX_GLYPHS = 700;

    private static final int MAX_RINGS = 60;

    private final PaneBrush brush;
    private final Floorplan plan;
    private final Venue venue;
    private final Box area;
    private final double pitch;
    private final boolean oneRow;

    private SeatMap(PaneBrush brush, Floorplan plan) {
        this.brush = brush;
        this.plan = plan;
        area = plan.area();
        venue = plan.venue();
        pitch = plan.pitch();
        oneRow = Floorplan.isOneRow(venue);
    }

    public static void draw(PaneBrush brush, Box box) {
        Floorplan plan = Floorplan.of(brush.moment.history().venue(), box.inset(0, 0, LEGEND, 0), brush.view.map());
        SeatMap map = new SeatMap(brush, plan);
        brush.spot(plan.area(), new HitTarget.OnPlan(plan.view()));
        Scenery.draw(brush, plan);
        boolean dots = Math.min(
                        plan.venue().seats().size(),
                        plan.view().width() * plan.view().height())
                > MAX_GLYPHS;
        if (brush.view.heat()) {
            HeatMap.draw(brush, plan, box.foot(LEGEND));
            map.ring(brush.view.seat(), Tone.INK);
        } else if (dots) {
            map.dots();
            legend(brush, box.foot(LEGEND), true);
        } else {
            Gaps.draw(brush, plan);
            map.seats();
            if (brush.moment.history().header().database().replica()) {
                brush.centred(
                        brush.fit("primary", TextStyle.SMALL_BOLD, box.width()),
                        box.centreX(),
                        box.bottom() - 13,
                        TextStyle.SMALL_BOLD,
                        Tone.MUTED);
            } else {
                legend(brush, box.foot(LEGEND), false);
            }
        }
        RedisView.onSeats(brush, plan);
    }

    private Box boxOf(Seat seat) {
        return plan.boxOf(seat);
    }

    /** Draws each seat as a dot, with a larger mark on oversold, locked and selected seats. */
    private void dots() {
        Seating seating = brush.moment.seating();
        int free = brush.theme.rgb(Tone.LINE);
        int sold = brush.theme.rgb(Tone.SOLD);
        int held = brush.theme.rgb(Tone.HELD);
        int wrong = brush.theme.rgb(Tone.DANGER);
        int ground = brush.theme.rgb(Tone.PANEL);
        brush.painter.fill(plan.dots(brush, index -> switch (seating.state(index)) {
            case FREE -> free;
            case SOLD -> sold;
            case HELD -> held;
            case SOLD_TWICE -> wrong;
            case DELETED -> ground;
        }));
        brush.moment
                .oversoldSeats()
                .limit(MAX_RINGS)
                .forEach(seat -> mark(
                        seat,
                        box -> Glyphs.cross(
                                brush, new Point(box.centreX(), box.centreY()), box.width() * 0.6, Tone.DANGER)));
        brush.moment.graph().locks().stream()
                .limit(MAX_RINGS)
                .flatMap(lock -> brush.moment.history().seatOf(lock.target()).stream())
                .forEach(seat -> mark(seat, box -> brush.frame(box, 2, Tone.INK, 1.4, false)));
        ring(brush.view.seat(), Tone.INK);
    }

    private void ring(String seat, Tone tone) {
        mark(seat, box -> brush.frame(box.inset(-3), box.width(), tone, 2, false));
    }

    private void mark(String id, Consumer<Box> drawing) {
        if (venue.has(id)) {
            Box seat = boxOf(venue.seats().get(venue.indexOf(id)));
            Box box = Box.around(seat.centreX(), seat.centreY(), Math.max(7, seat.width()), Math.max(7, seat.width()));
            if (area.contains(box)) {
                drawing.accept(box);
            }
        }
    }

    private void seats() {
        List<Seat> marked = new ArrayList<>();
        List<String> wanted =
                brush.moment.fan(brush.view.fan()).map(fan -> fan.run().wants()).orElse(List.of());
        List<Seat> all = venue.seats();
        String lastRow = all.get(all.size() - 1).row();
        String row = "";
        Box view = plan.view();
        boolean plain = venue.areas().isEmpty();
        for (Seat seat : all) {
            if (!view.contains(seat.x(), seat.y()) || !area.contains(boxOf(seat))) {
                continue;
            }
            Box box = boxOf(seat);
            if (!seat.row().equals(row)
                    && !oneRow
                    && pitch >= 14
                    && plain
                    && seat.row().length() <= 3
                    && box.x() - area.x() > pitch) {
                brush.rightAligned(
                        seat.row(),
                        box.x() - pitch * 0.35,
                        box.centreY(),
                        TextStyle.BODY.atMost(pitch * 0.6),
                        Tone.MUTED);
            }
            row = seat.row();
            SeatMark.draw(brush, box, seat.id());
            brush.spot(box.inset(-pitch * 0.09), new HitTarget.OnSeat(seat.id()));
            label(seat, box, plain && row.equals(lastRow));
            if (!brush.moment.locksOnSeat(seat.id()).isEmpty()
                    || seat.id().equals(brush.view.seat())
                    || wanted.contains(seat.id())) {
                marked.add(seat);
            }
        }
        for (Seat seat : marked) {
            Box box = boxOf(seat);
            boolean selected = seat.id().equals(brush.view.seat());
            if (selected || wanted.contains(seat.id())) {
                brush.frame(
                        box.inset(-Math.min(5, pitch * 0.12)),
                        box.width() * 0.32,
                        selected ? Tone.INK : brush.toneOf(brush.view.fan()),
                        2,
                        false);
            }
            SeatMark.badge(brush, box, seat.id());
        }
    }

    private void label(Seat seat, Box box, boolean inLastRow) {
        if (oneRow && box.bottom() + 36 <= area.bottom() + 2) {
            brush.centred(
                    brush.fit(seat.id(), TextStyle.SMALL_BOLD, pitch),
                    box.centreX(),
                    box.bottom() + 13,
                    TextStyle.SMALL_BOLD,
                    Tone.INK);
            Moment.SeatState state = brush.moment.state(seat.id());
            String owner =
                    switch (state) {
                        case SOLD_TWICE -> String.join(", ", brush.moment.owners(seat.id()));
                        case SOLD, HELD ->
                            brush.moment.row(seat.id()).map(SeatRow::fan).orElse("");
                        case DELETED -> "no row";
                        default -> "";
                    };
            brush.centred(
                    brush.fit(owner, TextStyle.SMALL, pitch - 2),
                    box.centreX(),
                    box.bottom() + 28,
                    TextStyle.SMALL,
                    state == Moment.SeatState.SOLD_TWICE ? Tone.DANGER : Tone.MUTED);
        } else if (pitch >= LABELLED_PITCH
                && brush.moment.state(seat.id()) == Moment.SeatState.FREE
                && brush.moment.locksOnSeat(seat.id()).isEmpty()) {
            boolean split = brush.width(seat.id(), TextStyle.SMALL) > box.width() - Spacing.TINY
                    && seat.id().startsWith(seat.row() + "-");
            List<String> lines =
                    split ? List.of(seat.row(), seat.id().substring(seat.row().length() + 1)) : List.of(seat.id());
            for (int i = 0; i < lines.size(); i++) {
                TextStyle style = split && i == 0 ? TextStyle.TINY : TextStyle.SMALL;
                brush.centred(
                        brush.fit(lines.get(i), style, box.width() - 2),
                        box.centreX(),
                        box.centreY() + (split ? 14 * i - 7 : 0),
                        style,
                        Tone.MUTED);
            }
        } else if (inLastRow
                && pitch >= 14
                && pitch < LABELLED_PITCH
                && box.bottom() + 14 <= area.bottom()
                && seat.id().startsWith(seat.row())) {
            brush.centred(
                    brush.fit(seat.id().substring(seat.row().length()), TextStyle.TINY, pitch),
                    box.centreX(),
                    box.bottom() + 10,
                    TextStyle.TINY,
                    Tone.MUTED);
        }
    }

    private static void legend(PaneBrush brush, Box box, boolean dots) {
        boolean roomy = box.width() > 520 && !dots;
        List<String> names = roomy
                ? List.of("free", "held, time left", "sold", "row locked", "sold twice")
                : List.of("free", "held", "sold", "locked", "twice");
        double size = roomy ? 18 : 15;
        double gap = roomy ? 22 : 9;
        double total = names.stream()
                        .mapToDouble(name -> size + 6 + brush.width(name, TextStyle.SMALL) + gap)
                        .sum()
                - gap;
        double x = box.centreX() - total / 2;
        for (int i = 0; i < names.size() && total <= box.width(); i++) {
            Box mark = new Box(x, box.centreY() - size / 2 + 2, size, size);
            if (dots) {
                dotLegend(brush, mark.inset(2.5), i);
            } else {
                switch (i) {
                    case 0 -> SeatMark.plain(brush, mark, Moment.SeatState.FREE, 0);
                    case 1 -> SeatMark.held(brush, mark, 0.7, "");
                    case 2 -> SeatMark.plain(brush, mark, Moment.SeatState.SOLD, 1);
                    case 3 -> SeatMark.locked(brush, mark, Tone.INK, false, true);
                    default -> SeatMark.plain(brush, mark, Moment.SeatState.SOLD_TWICE, 2);
                }
            }
            x = brush.text(names.get(i), mark.right() + Spacing.SMALL, mark.centreY(), TextStyle.SMALL, Tone.MUTED)
                    + gap;
        }
    }

    private static void dotLegend(PaneBrush brush, Box mark, int index) {
        switch (index) {
            case 3 -> brush.frame(mark, 2, Tone.INK, 1.4, false);
            case 4 -> Glyphs.cross(brush, new Point(mark.centreX(), mark.centreY()), 7, Tone.DANGER);
            default ->
                brush.fill(mark, 0, List.of(Tone.LINE, Tone.HELD, Tone.SOLD).get(index));
        }
    }
}
