package seatrace.draw;

import java.util.List;
import java.util.stream.IntStream;

/** A script in a small space: the line that matters whole, the rest as fully as there is room for. */
final class Listing {
    private static final double PITCH = 17.5;

    /** {@code note} stands at the right of the line. */
    record Line(String text, boolean control, Tone tone, String note, Tone noteTone) {}

    private Listing() {}

    /** {@code current} is the line to point at, or -1; {@code focus} the one to keep in view. */
    static void draw(Pen pen, Box box, List<Line> lines, int focus, int current, Tone pointer) {
        int room = (int) (box.height() / PITCH);
        double noteWidth = Math.max(44, lines.stream().mapToDouble(line -> pen.width(line.note(), Type.TINY_BOLD)).max().orElse(0)) + 8;
        double width = box.width() - 22 - noteWidth;
        List<Integer> shown = IntStream.range(0, lines.size()).filter(i -> lines.size() <= room || !lines.get(i).control()).boxed().toList();
        if (room < 1 || shown.isEmpty()) {
            return;
        }
        int at = Math.max(0, shown.indexOf(focus));
        int focusRows = Math.min(pen.wrap(lines.get(shown.get(at)).text(), Type.CODE, width, 3).size(), Math.max(1, room - 2));
        int count = Math.min(shown.size(), room - focusRows + 1);
        int first = Math.max(0, Math.min(at - (count - 1) / 2, shown.size() - count));
        shown = shown.subList(first, first + count);
        int spare = room - count - (focusRows - 1);
        double y = box.y();
        for (int index : shown) {
            Line line = lines.get(index);
            List<String> whole = pen.wrap(line.text(), Type.CODE, width, 4);
            List<String> rows = List.of(FanWords.shorten(pen, line.text(), width));
            int allowed = (index == focus ? focusRows : 1) + spare;
            if (whole.size() <= allowed) {
                spare -= Math.max(0, whole.size() - (index == focus ? focusRows : 1));
                rows = whole;
            } else if (index == focus && focusRows > 1) {
                rows = pen.wrap(FanWords.shorten(pen, line.text(), width * focusRows * 0.88), Type.CODE, width, focusRows);
            }
            if (index == current) {
                Box band = new Box(box.x(), y, box.width(), rows.size() * PITCH);
                pen.tint(band, 4, pointer);
                Glyphs.pointer(pen, new Point(box.x() + 9, y + PITCH / 2), 9, pointer);
            }
            pen.rightAligned(line.note(), box.right() - 6, y + PITCH / 2, Type.TINY_BOLD, line.noteTone());
            for (String row : rows) {
                pen.text(row, box.x() + 19, y + PITCH / 2, Type.CODE, line.tone());
                y += PITCH;
            }
        }
    }
}
