package seatrace.draw;

import java.util.ArrayList;
import java.util.List;
import seatrace.trace.Moment;
import seatrace.trace.SeatRow;
import seatrace.venue.Seat;
import seatrace.venue.Venue;

/** The venue: stage, rows and seats as committed. */
final class SeatMap {
    private static final double LARGEST_PITCH = 84;
    private static final double LABELLED_PITCH = 52;
    private static final double LEGEND = 30;

    private final Pen pen;
    private final Venue venue;
    private final Box area;
    private final Box plan;
    private final double pitch;
    private final double left;
    private final double top;
    private final boolean oneRow;

    private SeatMap(Pen pen, Box area) {
        this.pen = pen;
        this.area = area;
        venue = pen.moment.history().venue();
        plan = Box.of(venue);
        oneRow = plan.height() < 0.9;
        // In seat pitches: row labels at the sides; the stage above; letters or names below.
        double above = oneRow ? 0.55 : 0.85;
        double across = plan.width() + (oneRow ? 1.2 : 3);
        double down = plan.height() + above + 0.5;
        double below = oneRow ? 34 : 16;
        Camera camera = pen.view.map();
        pitch = Math.min(LARGEST_PITCH, Math.min(area.width() / across, (area.height() - below) / down))
                * camera.zoom();
        left = area.centreX() - plan.centreX() * pitch - camera.x() * camera.zoom() * area.width();
        top = area.centreY()
                - (down * pitch + below) / 2
                + (above - plan.y()) * pitch
                - camera.y() * camera.zoom() * area.height();
    }

    static void draw(Pen pen, Box box) {
        SeatMap map = new SeatMap(pen, box.inset(0, 0, LEGEND, 0));
        map.stage();
        map.seats();
        legend(pen, box.foot(LEGEND));
    }

    private Box boxOf(Seat seat) {
        double size = pitch * (oneRow ? 0.74 : 0.8);
        return Box.around(left + seat.x() * pitch, top + seat.y() * pitch, size, size);
    }

    private void stage() {
        Box stage = Box.around(
                left + plan.centreX() * pitch,
                top + (plan.y() - 0.4) * pitch,
                plan.width() * pitch * 0.44,
                pitch * 0.85);
        if (oneRow || !area.inset(-2).contains(stage)) {
            return;
        }
        List<Point> apron = Glyphs.arc(new Point(0, 0), 1, 0.25, 0.75).stream()
                .map(unit -> new Point(
                        stage.centreX() + unit.x() * stage.width() / 2, stage.y() + unit.y() * stage.height()))
                .toList();
        pen.fill(Tone.WASH, apron);
        if (stage.height() >= 15) {
            pen.centred(
                    "STAGE",
                    stage.centreX(),
                    stage.centreY() - 1,
                    Type.bold(Math.min(13, stage.height() * 0.48)),
                    Tone.MUTED);
        }
    }

    private void seats() {
        List<Seat> marked = new ArrayList<>();
        List<String> wanted =
                pen.moment.fan(pen.view.fan()).map(fan -> fan.run().wants()).orElse(List.of());
        List<Seat> all = venue.seats();
        String lastRow = all.get(all.size() - 1).row();
        String row = "";
        for (Seat seat : all) {
            Box box = boxOf(seat);
            if (!area.contains(box)) {
                continue;
            }
            if (!seat.row().equals(row) && !oneRow && pitch >= 14 && box.x() - area.x() > pitch) {
                pen.rightAligned(
                        seat.row(),
                        box.x() - pitch * 0.35,
                        box.centreY(),
                        Type.plain(Math.min(13, pitch * 0.6)),
                        Tone.MUTED);
            }
            row = seat.row();
            SeatMark.draw(pen, box, seat.id());
            pen.spot(box.inset(-pitch * 0.09), new Target.OnSeat(seat.id()));
            label(seat, box, row.equals(lastRow));
            if (!pen.moment.locksOn(seat.id()).isEmpty()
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
                    pen.fit(seat.id(), Type.SMALL_BOLD, pitch),
                    box.centreX(),
                    box.bottom() + 13,
                    Type.SMALL_BOLD,
                    Tone.INK);
            Moment.SeatState state = pen.moment.state(seat.id());
            String owner =
                    switch (state) {
                        case SOLD_TWICE -> String.join(", ", pen.moment.owners(seat.id()));
                        case SOLD, HELD ->
                            pen.moment.row(seat.id()).map(SeatRow::fan).orElse("");
                        default -> "";
                    };
            pen.centred(
                    pen.fit(owner, Type.SMALL, pitch - 2),
                    box.centreX(),
                    box.bottom() + 28,
                    Type.SMALL,
                    state == Moment.SeatState.SOLD_TWICE ? Tone.DANGER : Tone.MUTED);
        } else if (pitch >= LABELLED_PITCH
                && pen.moment.state(seat.id()) == Moment.SeatState.FREE
                && pen.moment.locksOn(seat.id()).isEmpty()) {
            pen.centred(
                    pen.fit(seat.id(), Type.SMALL, box.width() - 4),
                    box.centreX(),
                    box.centreY(),
                    Type.SMALL,
                    Tone.MUTED);
        } else if (inLastRow
                && pitch >= 14
                && pitch < LABELLED_PITCH
                && box.bottom() + 14 <= area.bottom()
                && seat.id().startsWith(seat.row())) {
            pen.centred(
                    pen.fit(seat.id().substring(seat.row().length()), Type.TINY, pitch),
                    box.centreX(),
                    box.bottom() + 10,
                    Type.TINY,
                    Tone.MUTED);
        }
    }

    private static void legend(Pen pen, Box box) {
        boolean roomy = box.width() > 520;
        List<String> names = roomy
                ? List.of("free", "held, time left", "sold", "row locked", "sold twice")
                : List.of("free", "held", "sold", "locked", "twice");
        double size = roomy ? 18 : 15;
        double gap = roomy ? 22 : 9;
        double total = names.stream()
                        .mapToDouble(name -> size + 6 + pen.width(name, Type.SMALL) + gap)
                        .sum()
                - gap;
        double x = box.centreX() - total / 2;
        for (int i = 0; i < names.size() && total <= box.width(); i++) {
            Box mark = new Box(x, box.centreY() - size / 2 + 2, size, size);
            switch (i) {
                case 0 -> SeatMark.plain(pen, mark, Moment.SeatState.FREE, 0);
                case 1 -> SeatMark.held(pen, mark, 0.7, "");
                case 2 -> SeatMark.plain(pen, mark, Moment.SeatState.SOLD, 1);
                case 3 -> SeatMark.locked(pen, mark, Tone.INK, false, true);
                default -> SeatMark.plain(pen, mark, Moment.SeatState.SOLD_TWICE, 2);
            }
            x = pen.text(names.get(i), mark.right() + 6, mark.centreY(), Type.SMALL, Tone.MUTED) + gap;
        }
    }
}
