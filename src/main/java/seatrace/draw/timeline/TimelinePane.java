package seatrace.draw.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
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
import seatrace.trace.Event;
import seatrace.trace.Fault;
import seatrace.trace.LockTarget;
import seatrace.trace.Series;
import seatrace.trace.history.Count;
import seatrace.trace.history.History;
import seatrace.trace.history.Moment;

/** Lanes for fans and for rows, up to the cursor. */
public final class TimelinePane {
    private static final double NAME_WIDTH = 66;
    private static final double WIDEST_NAMES = 124;
    private static final int NAMES_MEASURED = 60;
    private static final double SMALLEST_LANE = 27;
    private static final TextStyle LARGE_NAME = TextStyle.bold(15);

    private TimelinePane() {}

    public static void draw(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        double titleEnd = brush.panel(box, "Timeline");
        Box body = box.inset(
                Spacing.HEADER + Spacing.LARGE,
                Spacing.PANE_PADDING + Spacing.TINY,
                moment.history().others().faults().size() > 0 ? 13 : 8,
                Spacing.PANE_PADDING);
        double nameWidth = Math.min(body.width() * 0.3, nameWidth(brush));
        Ruler ruler = Ruler.of(moment, body.inset(0, 0, 0, Math.max(NAME_WIDTH, nameWidth)), brush.view);
        int clocks = ClockLane.isWanted(moment.history()) ? 1 : 0;
        Lanes lanes = Lanes.choose(
                moment, brush.view, ruler, (int) ((body.height() - Spacing.SMALL) / SMALLEST_LANE) - clocks);
        if (lanes.fans().isEmpty() && lanes.targets().isEmpty()) {
            brush.centred(
                    brush.fit("Statements, locks and holds will appear here", TextStyle.BODY, body.width()),
                    box.centreX(),
                    box.centreY(),
                    TextStyle.BODY,
                    Tone.MUTED);
            return;
        }
        if (!ruler.axis().inSeconds()) {
            String unit = "by step · " + Words.span(ruler.axis().elapsed(moment.time()) / 1000) + " of real time";
            double right = box.right() - Spacing.PANE_PADDING - brush.view.reserved();
            brush.rightAligned(
                    brush.fit(unit, TextStyle.SMALL, right - titleEnd - Spacing.MEDIUM),
                    right,
                    box.y() + Spacing.TITLE_LINE,
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
        ticks(brush, ruler);
        brush.spot(
                new Box(ruler.track().x(), body.y() - 20, ruler.track().width(), 20),
                new HitTarget.OnRuler(ruler.from(), ruler.to(), ruler.pan()));
        cursor(brush, ruler, body);
        faults(brush, ruler, body);
        int count = clocks + lanes.fans().size() + lanes.targets().size() + (lanes.otherFans() > 0 ? 1 : 0);
        double pitch = Math.min(ruler.axis().inSeconds() ? 32 : 46, (body.height() - Spacing.SMALL) / count);
        Box lane = body.top(pitch);
        for (String fan : lanes.fans()) {
            name(
                    brush,
                    ruler,
                    lane,
                    fan,
                    lanes.fans(),
                    brush.toneOf(fan),
                    fan.equals(brush.view.fan()),
                    new HitTarget.OnFan(fan));
            FanLane.draw(brush, ruler, lane, fan);
            lane = below(lane);
        }
        if (lanes.otherFans() > 0) {
            others(brush, ruler, lane, lanes.otherFans());
            lane = below(lane);
        }
        if (!lanes.targets().isEmpty()) {
            brush.line(Tone.LINE, 1, body.x(), lane.y() + 2, body.right(), lane.y() + 2);
            lane = new Box(lane.x(), lane.y() + Spacing.SMALL, lane.width(), pitch);
        }
        List<String> names =
                lanes.targets().stream().map(target -> laneName(moment, target)).toList();
        for (LockTarget target : lanes.targets()) {
            Optional<String> seat = moment.history().seatOf(target);
            name(
                    brush,
                    ruler,
                    lane,
                    laneName(moment, target),
                    names,
                    Tone.INK,
                    seat.equals(Optional.of(brush.view.seat())),
                    seat.map(HitTarget.OnSeat::new).orElse(null));
            RowLane.draw(brush, ruler, lane, target);
            lane = below(lane);
        }
        if (clocks > 0) {
            name(brush, ruler, lane, "clock", List.of(), Tone.MUTED, false, null);
            ClockLane.draw(brush, ruler, lane);
        }
    }

    private static void cursor(PaneBrush brush, Ruler ruler, Box body) {
        if (ruler.shows(brush.moment.time())) {
            double x = ruler.x(brush.moment.time());
            brush.line(Tone.INK, 1.6, x, body.y() - 2, x, body.bottom());
            brush.fill(
                    Tone.INK,
                    List.of(
                            new Point(x - 4.5, body.y() - Spacing.TINY),
                            new Point(x + 4.5, body.y() - Spacing.TINY),
                            new Point(x, body.y() + 2)));
        }
    }

    /** From the first things that the race locks, so that it does not change from one step to the next. */
    private static double nameWidth(PaneBrush brush) {
        History history = brush.moment.history();
        Stream<String> rows = Stream.concat(
                        history.touched().upTo(history.end()).stream().limit(NAMES_MEASURED),
                        Lanes.changedRows(history.last(), history.start()))
                .distinct()
                .map(target -> laneName(brush.moment, target));
        return DoubleStream.concat(
                        rows.mapToDouble(name -> brush.width(name, TextStyle.BODY_BOLD)),
                        history.last().namedFans().stream().mapToDouble(name -> brush.width(name, LARGE_NAME)))
                .map(width -> Math.min(WIDEST_NAMES, width + Spacing.SMALL))
                .max()
                .orElse(0);
    }

    /** Shorter than the target's full name, as lanes have little room for one. */
    private static String laneName(Moment moment, LockTarget target) {
        if (target instanceof LockTarget.Advisory lock) {
            return (lock.named() ? "" : "key ") + lock.key();
        }
        if (target instanceof LockTarget.Table table) {
            return table.name();
        }
        if (target instanceof LockTarget.RedisKey key) {
            return key.name();
        }
        if (target instanceof LockTarget.Gap gap
                && gap.inPrimaryKey()
                && !gap.before().isEmpty()) {
            return "gap to " + moment.nameOf(new LockTarget.Row(gap.table(), gap.before()));
        }
        return moment.history().header().isCounter(target) ? "counter" : moment.nameOf(target);
    }

    private static void faults(PaneBrush brush, Ruler ruler, Box body) {
        Series<Fault> faults = brush.moment.history().others().faults();
        for (int i = 0; i < faults.countAt(brush.moment.time()); i++) {
            if (ruler.shows(faults.time(i))) {
                double x = ruler.x(faults.time(i));
                String mark = faults.get(i).mark();
                Box label = new Box(
                        x - 6 - brush.width(mark, TextStyle.TINY_BOLD),
                        body.bottom() - 1,
                        brush.width(mark, TextStyle.TINY_BOLD) + 10,
                        11);
                brush.line(Tone.DANGER, 1, x, body.y(), x, body.bottom() - 3);
                Glyphs.bolt(brush, new Point(x, body.bottom() + 3), 13, Tone.DANGER);
                if (label.x() >= body.x() && brush.claim(label)) {
                    brush.text(mark, label.x(), label.centreY(), TextStyle.TINY_BOLD, Tone.DANGER);
                }
            }
        }
    }

    private static Box below(Box lane) {
        return new Box(lane.x(), lane.bottom(), lane.width(), lane.height());
    }

    private static void name(
            PaneBrush brush,
            Ruler ruler,
            Box lane,
            String name,
            List<String> others,
            Tone tone,
            boolean selected,
            @Nullable HitTarget target) {
        if (selected) {
            brush.fill(lane.inset(0, -4, 0, -6), 5, Tone.MARK);
        }
        double room = ruler.track().x() - lane.x() - Spacing.TINY;
        TextStyle style = Stream.of(ruler.axis().inSeconds() ? TextStyle.BODY_BOLD : LARGE_NAME, TextStyle.BODY_BOLD)
                .filter(size -> brush.width(name, size) <= room)
                .findFirst()
                .orElse(TextStyle.TINY_BOLD);
        brush.lines(
                Shortener.lines(brush, name, others, style, room, lane.height() >= 26 ? 2 : 1),
                lane.x(),
                lane.centreY(),
                style,
                tone);
        if (target != null) {
            brush.spot(lane, target);
        }
    }

    /** The fans who have no lane, as a chart of how many were active at each time. */
    private static void others(PaneBrush brush, Ruler ruler, Box lane, int count) {
        brush.text(
                brush.firstThatFits(
                        TextStyle.TINY,
                        NAME_WIDTH - Spacing.TINY,
                        "+" + Words.number(count) + " fans",
                        "+" + Words.number(count)),
                lane.x(),
                lane.centreY(),
                TextStyle.TINY,
                Tone.MUTED);
        Series<Integer> busy = brush.moment.history().counts(Count.FANS_BUSY);
        double end = Math.min(ruler.to(), ruler.axis().position(brush.moment.time()));
        double step = (ruler.to() - ruler.from()) / 130;
        List<Point> samples = new ArrayList<>();
        for (double position = ruler.from(); position <= end; position += step) {
            samples.add(new Point(
                    ruler.xOf(position),
                    busy.at(Math.min(brush.moment.time(), ruler.axis().time(position)), 0)));
        }
        double most = Math.max(1, samples.stream().mapToDouble(Point::y).max().orElse(0));
        double floor = lane.bottom() - 3;
        List<Point> outline = new ArrayList<>(List.of(new Point(ruler.track().x(), floor)));
        samples.forEach(sample -> outline.add(new Point(sample.x(), floor - (lane.height() - 7) * sample.y() / most)));
        outline.add(new Point(outline.get(outline.size() - 1).x(), floor));
        brush.fill(Tone.LINE, outline);
    }

    private static void ticks(PaneBrush brush, Ruler ruler) {
        Box track = ruler.track();
        if (ruler.axis().inSeconds()) {
            double rough = (ruler.to() - ruler.from()) / (track.width() / 62);
            double decade = Math.pow(10, Math.floor(Math.log10(rough)));
            double step = decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
            String format = "%." + (int) Math.max(0, -Math.floor(Math.log10(step) + 1e-9)) + "f s";
            for (long i = (long) Math.ceil(ruler.from() / step); i * step <= ruler.to(); i++) {
                double x = ruler.xOf(i * step);
                brush.line(Tone.WASH, 1, x, track.y(), x, track.bottom());
                tickLabel(brush, String.format(Locale.ROOT, format, i * step), x, track);
            }
            return;
        }
        Series<Event.Beat> beats = brush.moment.history().beats();
        for (int i = Math.max(1, beats.countAt(ruler.startTime()) - 1);
                i < beats.size() && beats.time(i) <= ruler.endTime();
                i++) {
            double left = Math.max(track.x(), ruler.x(beats.time(i - 1)));
            double right = ruler.x(beats.time(i));
            if (right - left > 12) {

                tickLabel(brush, Integer.toString(i), (left + right) / 2, track);
            }
        }
    }

    private static void tickLabel(PaneBrush brush, String text, double x, Box track) {
        Box label = Box.around(x, track.y() - Spacing.MEDIUM, brush.width(text, TextStyle.TINY) + 2, 12);
        if (label.right() <= track.right() + Spacing.LARGE && brush.claim(label)) {
            brush.centred(text, x, label.centreY(), TextStyle.TINY, Tone.MUTED);
        }
    }
}
