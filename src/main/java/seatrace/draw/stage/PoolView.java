package seatrace.draw.stage;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.history.Count;
import seatrace.trace.history.Moment;

/** The pool: who queues for a connection, and who has each. */
public final class PoolView {
    private static final double DOT = 11;
    private static final int MOST_DRAWN = 200;

    private PoolView() {}

    public static void draw(PaneBrush brush, Box box) {
        brush.painter.keyed("pool's queue", () -> queue(brush, box));
        brush.painter.keyed("pool", () -> connections(brush, box.inset(35, 0, 0, 0)));
    }

    /** For a screen reader. */
    public static String describe(Moment moment) {
        return ". " + inUse(moment) + ", and " + queueing(moment);
    }

    private static String queueing(Moment moment) {
        int count = moment.count(Count.POOL_QUEUE);
        return (count == 0 ? "nobody waits" : Words.number(count) + (count == 1 ? " waits" : " wait"))
                + " for a connection";
    }

    private static String inUse(Moment moment) {
        return moment.count(Count.POOL_IN_USE) + " of "
                + Words.count(moment.history().header().database().pool(), "connection") + " in use";
    }

    private static void queue(PaneBrush brush, Box box) {
        int count = brush.moment.count(Count.POOL_QUEUE);
        TextStyle style = count > 0 ? TextStyle.BODY_BOLD : TextStyle.BODY;
        brush.text(
                brush.fit(Words.capitalised(queueing(brush.moment)), style, box.width()),
                box.x(),
                box.y() + 8,
                style,
                count > 0 ? Tone.INK : Tone.MUTED);
        for (int i = 0; i < Math.min(count, (int) (box.width() / DOT)); i++) {
            brush.fill(new Box(box.x() + i * DOT, box.y() + 19, DOT - 2, DOT - 2), DOT, Tone.OUTLINE);
        }
    }

    private static void connections(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        brush.text(
                brush.fit(inUse(moment), TextStyle.BODY, box.width()),
                box.x(),
                box.y() + 8,
                TextStyle.BODY,
                Tone.MUTED);
        Box room = box.inset(20, 0, -2, 0);
        int size = Math.min(MOST_DRAWN, moment.history().header().database().pool());
        double pitch = 25;
        while (pitch > 4 && room.squares(pitch) < size) {
            pitch--;
        }
        int rows = (size - 1) / Math.max(1, (int) (room.width() / pitch)) + 1;
        int columns = (size + rows - 1) / rows;
        for (int i = 0; i < size; i++) {
            int row = i / columns;
            Box slot = new Box(room.x() + i % columns * pitch, room.y() + row * pitch, pitch - 2, pitch - 2);
            String holder = moment.history().pool().holder(i, moment.time());
            if (holder.isEmpty()) {
                brush.fill(slot, pitch * 0.22, Tone.WASH);
                continue;
            }
            brush.fill(slot, pitch * 0.22, brush.toneOf(holder));
            brush.spot(slot, new HitTarget.OnFan(holder));
            if (pitch >= 18) {
                String badge = moment.history().badge(holder);
                TextStyle style = TextStyle.bold(pitch * (badge.length() > 1 ? 0.44 : 0.56));
                brush.centred(badge, slot.centreX(), slot.centreY(), style, Tone.ON_COLOUR);
            }
        }
    }
}
