package seatrace.draw.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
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
    private static final double NAMES = 66;
    private static final double SMALLEST_LANE = 27;

    private TimelinePane() {}

    public static void draw(PaneBrush pen, Box box) {
        Moment moment = pen.moment;
        double titleEnd = pen.panel(box, "Timeline");
        Box body = box.inset(
                PaneBrush.HEADER + 16,
                PaneBrush.PAD + 4,
                moment.history().others().faults().size() > 0 ? 13 : 8,
                PaneBrush.PAD);
        Ruler ruler = Ruler.of(moment, body.inset(0, 0, 0, NAMES), pen.view);
        Lanes lanes = Lanes.choose(moment, pen.view, ruler, (int) ((body.height() - 6) / SMALLEST_LANE));
        if (lanes.fans().isEmpty() && lanes.targets().isEmpty()) {
            pen.centred(
                    pen.fit("Statements, locks and holds will appear here", TextStyle.BODY, body.width()),
                    box.centreX(),
                    box.centreY(),
                    TextStyle.BODY,
                    Tone.MUTED);
            return;
        }
        if (!ruler.axis().inSeconds()) {
            String unit = "by step · " + Words.span(ruler.axis().elapsed(moment.time()) / 1000) + " of real time";
            double right = box.right() - PaneBrush.PAD - pen.view.reserved();
            pen.rightAligned(
                    pen.fit(unit, TextStyle.SMALL, right - titleEnd - 12),
                    right,
                    box.y() + 20,
                    TextStyle.SMALL,
                    Tone.MUTED);
        }
        ticks(pen, ruler);
        pen.spot(
                new Box(ruler.track().x(), body.y() - 20, ruler.track().width(), 20),
                new HitTarget.OnRuler(ruler.from(), ruler.to(), ruler.pan()));
        int count = lanes.fans().size() + lanes.targets().size() + (lanes.otherFans() > 0 ? 1 : 0);
        double pitch = Math.min(ruler.axis().inSeconds() ? 32 : 46, (body.height() - 6) / count);
        Box lane = body.top(pitch);
        for (String fan : lanes.fans()) {
            name(pen, lane, fan, pen.toneOf(fan), fan.equals(pen.view.fan()), new HitTarget.OnFan(fan));
            FanLane.draw(pen, ruler, lane, fan);
            lane = below(lane);
        }
        if (lanes.otherFans() > 0) {
            others(pen, ruler, lane, lanes.otherFans());
            lane = below(lane);
        }
        if (!lanes.targets().isEmpty()) {
            pen.line(Tone.LINE, 1, body.x(), lane.y() + 2, body.right(), lane.y() + 2);
            lane = new Box(lane.x(), lane.y() + 6, lane.width(), pitch);
        }
        for (LockTarget target : lanes.targets()) {
            Optional<String> seat = moment.history().seatOf(target);
            name(
                    pen,
                    lane,
                    laneName(moment, target),
                    Tone.INK,
                    seat.equals(Optional.of(pen.view.seat())),
                    seat.map(HitTarget.OnSeat::new).orElse(null));
            RowLane.draw(pen, ruler, lane, target);
            lane = below(lane);
        }
        faults(pen, ruler, body);
        if (ruler.shows(moment.time())) {
            double x = ruler.x(moment.time());
            pen.line(Tone.INK, 1.6, x, body.y() - 2, x, body.bottom());
            pen.fill(
                    Tone.INK,
                    List.of(
                            new Point(x - 4.5, body.y() - 4),
                            new Point(x + 4.5, body.y() - 4),
                            new Point(x, body.y() + 2)));
        }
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

    private static void faults(PaneBrush pen, Ruler ruler, Box body) {
        Series<Fault> faults = pen.moment.history().others().faults();
        for (int i = 0; i < faults.countAt(pen.moment.time()); i++) {
            if (ruler.shows(faults.time(i))) {
                double x = ruler.x(faults.time(i));
                String mark = faults.get(i).mark();
                Box label = new Box(
                        x - 6 - pen.width(mark, TextStyle.TINY_BOLD),
                        body.bottom() - 1,
                        pen.width(mark, TextStyle.TINY_BOLD) + 10,
                        11);
                pen.line(Tone.DANGER, 1, x, body.y(), x, body.bottom() - 3);
                Glyphs.bolt(pen, new Point(x, body.bottom() + 3), 13, Tone.DANGER);
                if (label.x() >= body.x() && pen.claim(label)) {
                    pen.text(mark, label.x(), label.centreY(), TextStyle.TINY_BOLD, Tone.DANGER);
                }
            }
        }
    }

    private static Box below(Box lane) {
        return new Box(lane.x(), lane.bottom(), lane.width(), lane.height());
    }

    private static void name(
            PaneBrush pen, Box lane, String name, Tone tone, boolean selected, @Nullable HitTarget target) {
        if (selected) {
            pen.fill(lane.inset(0, -4, 0, -6), 5, Tone.MARK);
        }
        TextStyle type = pen.width(name, TextStyle.bold(13)) <= NAMES - 4 ? TextStyle.bold(13) : TextStyle.TINY_BOLD;
        // A row's key is its last word, and is what tells it from the next lane.
        int gap = Math.max(name.lastIndexOf(' '), name.lastIndexOf('-'));
        String key = gap < 0 || name.length() - gap > 5 ? "" : name.substring(gap);
        String shown =
                pen.fit(name.substring(0, name.length() - key.length()), type, NAMES - 4 - pen.width(key, type)) + key;
        pen.text(shown, lane.x(), lane.centreY(), type, tone);
        if (target != null) {
            pen.spot(lane, target);
        }
    }

    /** The fans who have no lane, as the number who were in at each time. */
    private static void others(PaneBrush pen, Ruler ruler, Box lane, int count) {
        pen.text(
                pen.firstThatFits(
                        TextStyle.TINY, NAMES - 4, "+" + Words.number(count) + " fans", "+" + Words.number(count)),
                lane.x(),
                lane.centreY(),
                TextStyle.TINY,
                Tone.MUTED);
        Series<Integer> busy = pen.moment.history().counts(Count.FANS_BUSY);
        double end = Math.min(ruler.to(), ruler.axis().position(pen.moment.time()));
        double step = (ruler.to() - ruler.from()) / 130;
        List<Point> samples = new ArrayList<>();
        for (double position = ruler.from(); position <= end; position += step) {
            samples.add(new Point(
                    ruler.xOf(position),
                    busy.at(Math.min(pen.moment.time(), ruler.axis().time(position)), 0)));
        }
        double most = Math.max(1, samples.stream().mapToDouble(Point::y).max().orElse(0));
        double floor = lane.bottom() - 3;
        List<Point> outline = new ArrayList<>(List.of(new Point(ruler.track().x(), floor)));
        samples.forEach(sample -> outline.add(new Point(sample.x(), floor - (lane.height() - 7) * sample.y() / most)));
        outline.add(new Point(outline.get(outline.size() - 1).x(), floor));
        pen.fill(Tone.LINE, outline);
    }

    private static void ticks(PaneBrush pen, Ruler ruler) {
        Box track = ruler.track();
        if (ruler.axis().inSeconds()) {
            double rough = (ruler.to() - ruler.from()) / (track.width() / 62);
            double decade = Math.pow(10, Math.floor(Math.log10(rough)));
            double step = decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
            String format = "%." + (int) Math.max(0, -Math.floor(Math.log10(step) + 1e-9)) + "f s";
            for (long i = (long) Math.ceil(ruler.from() / step); i * step <= ruler.to(); i++) {
                double x = ruler.xOf(i * step);
                pen.line(Tone.WASH, 1, x, track.y(), x, track.bottom());
                tickLabel(pen, String.format(Locale.ROOT, format, i * step), x, track);
            }
            return;
        }
        History history = pen.moment.history();
        Series<Event.Beat> beats = history.beats();
        for (int i = Math.max(1, beats.countAt(ruler.startTime()) - 1);
                i < beats.size() && beats.time(i) <= ruler.endTime();
                i++) {
            double left = Math.max(track.x(), ruler.x(beats.time(i - 1)));
            double right = ruler.x(beats.time(i));
            if (right - left > 12) {
                pen.line(Tone.WASH, 1, right, track.y(), right, track.bottom());
                Moment then = history.at(beats.time(i));
                boolean newTime = history.header().clock().shown()
                        && (i == 1
                                || then.clock() != history.at(beats.time(i - 1)).clock());
                tickLabel(pen, newTime ? then.timeOfDay(then.clock()) : Integer.toString(i), (left + right) / 2, track);
            }
        }
    }

    private static void tickLabel(PaneBrush pen, String text, double x, Box track) {
        Box label = Box.around(x, track.y() - 12, pen.width(text, TextStyle.TINY) + 2, 12);
        if (label.right() <= track.right() + 16 && pen.claim(label)) {
            pen.centred(text, x, label.centreY(), TextStyle.TINY, Tone.MUTED);
        }
    }

    /** Writes the first wording that fits into a bar. */
    static void inscribe(PaneBrush pen, Box bar, Tone tone, String... wordings) {
        TextStyle type = pen.firstThatFits(TextStyle.TINY_BOLD, bar.width() - 3, wordings)
                        .isEmpty()
                ? TextStyle.bold(9.5)
                : TextStyle.TINY_BOLD;
        String text = pen.firstThatFits(type, bar.width() - 1, wordings);
        double width = pen.width(text, type);
        double x = bar.x() + Math.min(7, (bar.width() - width) / 2);
        if (!text.isEmpty() && pen.claim(new Box(x, bar.centreY() - 5.5, width, 11))) {
            pen.text(text, x, bar.centreY(), type, tone);
        }
    }
}
