package seatrace.draw.seats;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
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
        boolean closeUps = CloseUps.suit(brush.moment.history(), box);
        Floorplan plan = Floorplan.of(
                brush.moment.history().venue(),
                box.inset(0, 0, closeUps ? CloseUps.HEIGHT : LEGEND, 0),
                brush.view.map());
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
            if (!closeUps || !CloseUps.draw(brush, box.foot(CloseUps.HEIGHT))) {
                Legend.drawForDots(brush, box.foot(LEGEND));
            }
        } else {
            Gaps.draw(brush, plan);
            Set<String> flags = map.seats();
            if (brush.moment.history().header().database().replica()) {
                brush.centred(
                        brush.fit("primary", TextStyle.SMALL_BOLD, box.width()),
                        box.centreX(),
                        box.bottom() - 13,
                        TextStyle.SMALL_BOLD,
                        Tone.MUTED);
            } else if (!closeUps || !CloseUps.draw(brush, box.foot(CloseUps.HEIGHT))) {
                Legend.draw(brush, box.foot(LEGEND), flags);
            }
        }
        AreaLabels.draw(brush, plan, dots);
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

    /** Returns the flags of the seats that it drew. */
    private Set<String> seats() {
        List<Seat> marked = new ArrayList<>();
        List<String> wanted =
                brush.moment.fan(brush.view.fan()).map(fan -> fan.run().wants()).orElse(List.of());
        Box view = plan.view();
        Margins margins = new Margins(brush, plan);
        List<Seat> inSight = venue.seats().stream()
                .filter(seat ->
                        view.contains(seat.x(), seat.y()) && margins.inside().contains(boxOf(seat)))
                .toList();
        Set<String> allFlags = new LinkedHashSet<>();
        for (Seat seat : inSight) {
            Box box = boxOf(seat);
            SeatMark.draw(brush, box, seat.id());
            brush.spot(box.inset(-pitch * 0.09), new HitTarget.OnSeat(seat.id()));
            List<String> flags = Flags.of(brush.moment, seat);
            boolean bare = brush.moment.state(seat.id()) == Moment.SeatState.FREE
                    && brush.moment.locksOnSeat(seat.id()).isEmpty()
                    && brush.moment.tickets(seat.id()).isEmpty();
            allFlags.addAll(flags);
            flags.stream().limit(1).forEach(flag -> Flags.onSeat(brush, box, flag, bare));
            label(seat, box, bare && flags.isEmpty());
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
        margins.draw(inSight);
        return allFlags;
    }

    private void label(Seat seat, Box box, boolean empty) {
        if (oneRow && box.bottom() + 36 <= area.bottom() + 2) {
            brush.centred(
                    brush.fit(seat.id(), TextStyle.SMALL_BOLD, pitch),
                    box.centreX(),
                    box.bottom() + 13,
                    TextStyle.SMALL_BOLD,
                    Tone.INK);
            Moment.SeatState state = brush.moment.state(seat.id());
            String owner = SeatWords.owners(brush.moment, seat.id());
            brush.centred(
                    brush.fit(owner, TextStyle.SMALL, pitch - 2),
                    box.centreX(),
                    box.bottom() + 28,
                    TextStyle.SMALL,
                    state == Moment.SeatState.SOLD_TWICE ? Tone.DANGER : Tone.MUTED);
        } else if (pitch >= LABELLED_PITCH && empty) {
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
        }
    }
}
