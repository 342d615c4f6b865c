package seatrace.draw.seats;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.pane.PaneBrush;
import seatrace.io.Words;
import seatrace.trace.Event;
import seatrace.trace.Lock;
import seatrace.trace.Ticket;
import seatrace.trace.Ticketing;
import seatrace.trace.history.Count;
import seatrace.trace.history.Moment;

/** A sale without numbered seats: the stock left, and the tickets issued against it. */
public final class Counter {

    private static final double STUB_HEIGHT = 44;

    private Counter() {}

    public static void draw(PaneBrush pen, Box box) {
        Moment moment = pen.moment;
        Event.StockChanged stock = moment.stock();
        double height = Math.min(box.height() - 8, 130);
        Box dial = new Box(
                box.x() + (box.width() > 600 ? 50 : 6),
                box.centreY() - height / 2,
                Math.min(170, box.width() * 0.42),
                height);
        pen.fill(dial, 12, Tone.WASH);
        String left = Words.number(stock.left()).replace('-', '−');
        double size =
                Math.min(height * 0.42, 50 * (dial.width() - 20) / Math.max(1, pen.width(left, TextStyle.bold(50))));
        pen.centred(
                left,
                dial.centreX(),
                dial.y() + height * 0.34,
                TextStyle.bold(size),
                stock.left() < 0 ? Tone.DANGER : Tone.INK);
        pen.centred(height >= 84 ? "seats_left" : "", dial.centreX(), dial.bottom() - 33, TextStyle.CODE, Tone.INK);
        List<Lock> locks = moment.locksOn(Ticketing.COUNTER);
        String state = locks.isEmpty()
                ? "version " + stock.version()
                : "locked by " + locks.get(0).holder();
        Tone tone = locks.isEmpty() ? Tone.MUTED : pen.toneOf(locks.get(0).holder());
        pen.centred(
                pen.fit(state, TextStyle.SMALL, dial.width() - 12),
                dial.centreX(),
                dial.bottom() - 15,
                TextStyle.SMALL,
                tone);
        if (!locks.isEmpty()) {
            pen.frame(dial, 12, tone, 3, locks.get(0).inferred());
            Glyphs.padlock(pen, new Point(dial.x() + 16, dial.y() + 17), 14, tone);
            pen.avatar(locks.get(0).holder(), new Point(dial.right() - 3, dial.y() + 5), 11);
        }
        double gap = box.width() > 600 ? 44 : 16;
        stubs(pen, new Box(dial.right() + gap, dial.y(), box.right() - dial.right() - gap, height));
    }

    private static void stubs(PaneBrush pen, Box box) {
        int issued = pen.moment.count(Count.COUNTER_TICKETS);
        long stock = pen.moment.openingStock();
        String heading = Words.count(issued, "ticket") + " issued for a stock of " + Words.number(stock);
        pen.text(
                pen.fit(heading, TextStyle.BODY, box.width()),
                box.x(),
                box.y() + 10,
                TextStyle.BODY,
                issued > stock ? Tone.DANGER : Tone.MUTED);
        if (box.height() < 44) {
            return;
        }
        Box tray = box.inset(28, 0, 0, 0);
        long slots = Math.max(stock, issued);
        int columns = (int) (tray.width() / 124);
        int rows = (int) ((tray.height() + 8) / (STUB_HEIGHT + 8));
        if (slots > (long) columns * rows) {
            Box bar = tray.top(Math.min(30, tray.height()));
            pen.fill(bar, 5, Tone.WASH);
            pen.fill(new Box(bar.x(), bar.y(), bar.width() * issued / slots, bar.height()), 5, Tone.DANGER);
            pen.fill(
                    new Box(bar.x(), bar.y(), bar.width() * Math.min(stock, issued) / slots, bar.height()),
                    5,
                    Tone.SOLD);
            double limit = bar.x() + bar.width() * stock / slots;
            pen.line(Tone.INK, 2, limit, bar.y() - 3, limit, bar.bottom() + 3);
            return;
        }
        List<Ticket> tickets = pen.moment.counterTickets();
        for (int i = 0; i < slots; i++) {
            int row = i / columns;
            Box stub = new Box(tray.x() + i % columns * 124, tray.y() + row * (STUB_HEIGHT + 8), 114, STUB_HEIGHT);
            if (i < tickets.size()) {
                stub(pen, stub, tickets.get(i).fan(), i >= stock);
            } else {
                pen.frame(stub, 6, Tone.OUTLINE, 1.2, false);
                pen.centred("unsold", stub.centreX(), stub.centreY(), TextStyle.SMALL, Tone.MUTED);
            }
        }
    }

    private static void stub(PaneBrush pen, Box box, String fan, boolean beyondStock) {
        pen.fill(box, 6, beyondStock ? Tone.DANGER : Tone.SOLD);
        pen.fill(Box.around(box.x() + 34, box.y(), 9, 9), 5, Tone.PANEL);
        pen.fill(Box.around(box.x() + 34, box.bottom(), 9, 9), 5, Tone.PANEL);
        Point mark = new Point(box.x() + 17, box.centreY());
        if (beyondStock) {
            Glyphs.cross(pen, mark, 11, Tone.ON_COLOUR);
        } else {
            Glyphs.tick(pen, mark, 16, Tone.ON_COLOUR);
        }
        pen.text(
                pen.fit(fan, TextStyle.TITLE, box.width() - 48),
                box.x() + 43,
                box.centreY(),
                TextStyle.TITLE,
                Tone.ON_COLOUR);
        pen.spot(box, new HitTarget.OnFan(fan));
    }
}
