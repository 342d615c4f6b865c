package seatrace.draw.seats;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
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
    static final int MOST_GLYPHS = 700;

    private static final int MOST_RINGS = 60;

    private final PaneBrush pen;
    private final Floorplan plan;
    private final Venue venue;
    private final Box area;
    private final double pitch;
    private final boolean oneRow;

    private SeatMap(PaneBrush pen, Floorplan plan) {
        this.pen = pen;
        this.plan = plan;
        area = plan.area();
        venue = plan.venue();
        pitch = plan.pitch();
        oneRow = Floorplan.isOneRow(venue);
    }

    public static void draw(PaneBrush pen, Box box) {
        Floorplan plan = Floorplan.of(pen.moment.history().venue(), box.inset(0, 0, LEGEND, 0), pen.view.map());
        SeatMap map = new SeatMap(pen, plan);
        pen.spot(plan.area(), new HitTarget.OnPlan(plan.view()));
        Scenery.draw(pen, plan);
        boolean dots = Math.min(
                        plan.venue().seats().size(),
                        plan.view().width() * plan.view().height())
                > MOST_GLYPHS;
        if (pen.view.heat()) {
            HeatMap.draw(pen, plan, box.foot(LEGEND));
            map.ring(pen.view.seat(), Tone.INK);
        } else if (dots) {
            map.dots();
            legend(pen, box.foot(LEGEND), true);
        } else {
            Gaps.draw(pen, plan);
            map.seats();
            if (pen.moment.history().header().database().replica()) {
                pen.centred(
                        pen.fit("primary", TextStyle.SMALL_BOLD, box.width()),
                        box.centreX(),
                        box.bottom() - 13,
                        TextStyle.SMALL_BOLD,
                        Tone.MUTED);
            } else {
                legend(pen, box.foot(LEGEND), false);
            }
        }
        RedisView.onSeats(pen, plan);
    }

    private Box boxOf(Seat seat) {
        return plan.boxOf(seat);
    }

    /** What is rare and matters gets a mark larger than its dot. */
    private void dots() {
        Seating seating = pen.moment.seating();
        int free = pen.theme.rgb(Tone.LINE);
        int sold = pen.theme.rgb(Tone.SOLD);
        int held = pen.theme.rgb(Tone.HELD);
        int wrong = pen.theme.rgb(Tone.DANGER);
        int ground = pen.theme.rgb(Tone.PANEL);
        pen.painter.fill(plan.dots(pen, index -> switch (seating.state(index)) {
            case FREE -> free;
            case SOLD -> sold;
            case HELD -> held;
            case SOLD_TWICE -> wrong;
            case DELETED -> ground;
        }));
        pen.moment
                .oversoldSeats()
                .limit(MOST_RINGS)
                .forEach(seat -> mark(
                        seat,
                        box -> Glyphs.cross(
                                pen, new Point(box.centreX(), box.centreY()), box.width() * 0.6, Tone.DANGER)));
        pen.moment.graph().locks().stream()
                .limit(MOST_RINGS)
                .flatMap(lock -> pen.moment.history().seatOf(lock.target()).stream())
                .forEach(seat -> mark(seat, box -> pen.frame(box, 2, Tone.INK, 1.4, false)));
        ring(pen.view.seat(), Tone.INK);
    }

    private void ring(String seat, Tone tone) {
        mark(seat, box -> pen.frame(box.inset(-3), box.width(), tone, 2, false));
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
                pen.moment.fan(pen.view.fan()).map(fan -> fan.run().wants()).orElse(List.of());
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
                pen.rightAligned(
                        seat.row(),
                        box.x() - pitch * 0.35,
                        box.centreY(),
                        TextStyle.plain(Math.min(13, pitch * 0.6)),
                        Tone.MUTED);
            }
            row = seat.row();
            SeatMark.draw(pen, box, seat.id());
            pen.spot(box.inset(-pitch * 0.09), new HitTarget.OnSeat(seat.id()));
            label(seat, box, plain && row.equals(lastRow));
            if (!pen.moment.locksOnSeat(seat.id()).isEmpty()
                    || seat.id().equals(pen.view.seat())
                    || wanted.contains(seat.id())) {
                marked.add(seat);
            }
        }
        for (Seat seat : marked) {
            Box box = boxOf(seat);
            boolean selected = seat.id().equals(pen.view.seat());
            if (selected || wanted.contains(seat.id())) {
                pen.frame(
                        box.inset(-Math.min(5, pitch * 0.12)),
                        box.width() * 0.32,
                        selected ? Tone.INK : pen.toneOf(pen.view.fan()),
                        2,
                        false);
            }
            SeatMark.badge(pen, box, seat.id());
        }
    }

    private void label(Seat seat, Box box, boolean inLastRow) {
        if (oneRow && box.bottom() + 36 <= area.bottom() + 2) {
            pen.centred(
                    pen.fit(seat.id(), TextStyle.SMALL_BOLD, pitch),
                    box.centreX(),
                    box.bottom() + 13,
                    TextStyle.SMALL_BOLD,
                    Tone.INK);
            Moment.SeatState state = pen.moment.state(seat.id());
            String owner =
                    switch (state) {
                        case SOLD_TWICE -> String.join(", ", pen.moment.owners(seat.id()));
                        case SOLD, HELD ->
                            pen.moment.row(seat.id()).map(SeatRow::fan).orElse("");
                        case DELETED -> "no row";
                        default -> "";
                    };
            pen.centred(
                    pen.fit(owner, TextStyle.SMALL, pitch - 2),
                    box.centreX(),
                    box.bottom() + 28,
                    TextStyle.SMALL,
                    state == Moment.SeatState.SOLD_TWICE ? Tone.DANGER : Tone.MUTED);
        } else if (pitch >= LABELLED_PITCH
                && pen.moment.state(seat.id()) == Moment.SeatState.FREE
                && pen.moment.locksOnSeat(seat.id()).isEmpty()) {
            boolean split = pen.width(seat.id(), TextStyle.SMALL) > box.width() - 4
                    && seat.id().startsWith(seat.row() + "-");
            List<String> lines =
                    split ? List.of(seat.row(), seat.id().substring(seat.row().length() + 1)) : List.of(seat.id());
            for (int i = 0; i < lines.size(); i++) {
                TextStyle type = split && i == 0 ? TextStyle.TINY : TextStyle.SMALL;
                pen.centred(
                        pen.fit(lines.get(i), type, box.width() - 2),
                        box.centreX(),
                        box.centreY() + (split ? 14 * i - 7 : 0),
                        type,
                        Tone.MUTED);
            }
        } else if (inLastRow
                && pitch >= 14
                && pitch < LABELLED_PITCH
                && box.bottom() + 14 <= area.bottom()
                && seat.id().startsWith(seat.row())) {
            pen.centred(
                    pen.fit(seat.id().substring(seat.row().length()), TextStyle.TINY, pitch),
                    box.centreX(),
                    box.bottom() + 10,
                    TextStyle.TINY,
                    Tone.MUTED);
        }
    }

    private static void legend(PaneBrush pen, Box box, boolean dots) {
        boolean roomy = box.width() > 520 && !dots;
        List<String> names = roomy
                ? List.of("free", "held, time left", "sold", "row locked", "sold twice")
                : List.of("free", "held", "sold", "locked", "twice");
        double size = roomy ? 18 : 15;
        double gap = roomy ? 22 : 9;
        double total = names.stream()
                        .mapToDouble(name -> size + 6 + pen.width(name, TextStyle.SMALL) + gap)
                        .sum()
                - gap;
        double x = box.centreX() - total / 2;
        for (int i = 0; i < names.size() && total <= box.width(); i++) {
            Box mark = new Box(x, box.centreY() - size / 2 + 2, size, size);
            if (dots) {
                dotKey(pen, mark.inset(2.5), i);
            } else {
                switch (i) {
                    case 0 -> SeatMark.plain(pen, mark, Moment.SeatState.FREE, 0);
                    case 1 -> SeatMark.held(pen, mark, 0.7, "");
                    case 2 -> SeatMark.plain(pen, mark, Moment.SeatState.SOLD, 1);
                    case 3 -> SeatMark.locked(pen, mark, Tone.INK, false, true);
                    default -> SeatMark.plain(pen, mark, Moment.SeatState.SOLD_TWICE, 2);
                }
            }
            x = pen.text(names.get(i), mark.right() + 6, mark.centreY(), TextStyle.SMALL, Tone.MUTED) + gap;
        }
    }

    private static void dotKey(PaneBrush pen, Box mark, int index) {
        switch (index) {
            case 3 -> pen.frame(mark, 2, Tone.INK, 1.4, false);
            case 4 -> Glyphs.cross(pen, new Point(mark.centreX(), mark.centreY()), 7, Tone.DANGER);
            default ->
                pen.fill(mark, 0, List.of(Tone.LINE, Tone.HELD, Tone.SOLD).get(index));
        }
    }
}
