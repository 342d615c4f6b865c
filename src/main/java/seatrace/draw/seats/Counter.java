package seatrace.draw.seats;

import java.util.List;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Glyphs;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.Spacing;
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

    public static void draw(PaneBrush brush, Box box) {
        Moment moment = brush.moment;
        Event.StockChanged stock = moment.stock();
        double height = Math.min(box.height() - 8, 130);
        Box dial = new Box(
                box.x() + (box.width() > 600 ? 50 : 6),
                box.centreY() - height / 2,
                Math.min(170, box.width() * 0.42),
                height);
        brush.fill(dial, 12, Tone.WASH);
        String left = Words.number(stock.left()).replace('-', '−');
        double size = Math.min(
                height * 0.42,
                TextStyle.COUNTER.size() * (dial.width() - 20) / Math.max(1, brush.width(left, TextStyle.COUNTER)));
        brush.centred(
                left,
                dial.centreX(),
                dial.y() + height * 0.34,
                TextStyle.bold(size),
                stock.left() < 0 ? Tone.DANGER : Tone.INK);
        brush.centred(height >= 84 ? "seats_left" : "", dial.centreX(), dial.bottom() - 33, TextStyle.CODE, Tone.INK);
        List<Lock> locks = moment.locksOn(Ticketing.COUNTER);
        String state = locks.isEmpty()
                ? moment.history().isNamedInScripts("version") ? "version " + stock.version() : ""
                : "locked by " + locks.get(0).holder();
        Tone tone = locks.isEmpty() ? Tone.MUTED : brush.toneOf(locks.get(0).holder());
        brush.centred(
                brush.fit(state, TextStyle.SMALL, dial.width() - Spacing.MEDIUM),
                dial.centreX(),
                dial.bottom() - 15,
                TextStyle.SMALL,
                tone);
        if (!locks.isEmpty()) {
            brush.frame(dial, 12, tone, 3, locks.get(0).inferred());
            Glyphs.padlock(brush, new Point(dial.x() + Spacing.LARGE, dial.y() + 17), 14, tone);
            brush.avatar(locks.get(0).holder(), new Point(dial.right() - 3, dial.y() + 5), 11);
        }
        double gap = box.width() > 600 ? 44 : 16;
        stubs(brush, new Box(dial.right() + gap, dial.y(), box.right() - dial.right() - gap, height));
    }

    private static void stubs(PaneBrush brush, Box box) {
        int issued = brush.moment.count(Count.COUNTER_TICKETS);
        long stock = brush.moment.openingStock();
        String heading = Words.count(issued, "ticket") + " issued for a stock of " + Words.number(stock);
        brush.text(
                brush.firstThatFits(
                        TextStyle.BODY,
                        box.width(),
                        heading,
                        Words.number(issued) + " of " + Words.number(stock) + " sold",
                        Words.number(issued) + " sold"),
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
            brush.fill(bar, 5, Tone.WASH);
            brush.fill(new Box(bar.x(), bar.y(), bar.width() * issued / slots, bar.height()), 5, Tone.DANGER);
            brush.fill(
                    new Box(bar.x(), bar.y(), bar.width() * Math.min(stock, issued) / slots, bar.height()),
                    5,
                    Tone.SOLD);
            double limit = bar.x() + bar.width() * stock / slots;
            brush.line(Tone.INK, 2, limit, bar.y() - 3, limit, bar.bottom() + 3);
            return;
        }
        List<Ticket> tickets = brush.moment.counterTickets();
        for (int i = 0; i < slots; i++) {
            int row = i / columns;
            Box stub = new Box(tray.x() + i % columns * 124, tray.y() + row * (STUB_HEIGHT + 8), 114, STUB_HEIGHT);
            if (i < tickets.size()) {
                stub(brush, stub, tickets.get(i).fan(), i >= stock);
            } else {
                brush.frame(stub, Spacing.RADIUS_TILE, Tone.OUTLINE, 1.2, false);
                brush.centred("unsold", stub.centreX(), stub.centreY(), TextStyle.SMALL, Tone.MUTED);
            }
        }
    }

    private static void stub(PaneBrush brush, Box box, String fan, boolean beyondStock) {
        brush.fill(box, Spacing.RADIUS_TILE, beyondStock ? Tone.DANGER : Tone.SOLD);
        brush.fill(Box.around(box.x() + 34, box.y(), 9, 9), 5, Tone.PANEL);
        brush.fill(Box.around(box.x() + 34, box.bottom(), 9, 9), 5, Tone.PANEL);
        Point mark = new Point(box.x() + 17, box.centreY());
        if (beyondStock) {
            Glyphs.cross(brush, mark, 11, Tone.ON_COLOUR);
        } else {
            Glyphs.tick(brush, mark, 16, Tone.ON_COLOUR);
        }
        brush.text(
                brush.fit(fan, TextStyle.TITLE, box.width() - 48),
                box.x() + 43,
                box.centreY(),
                TextStyle.TITLE,
                Tone.ON_COLOUR);
        brush.spot(box, new HitTarget.OnFan(fan));
    }
}
