package seatrace.draw.figures;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Illustration;

/**
 * How a plain slide's words and photos share the room under its title. The words stand beside the photos or under them,
 * whichever leaves the photos larger.
 *
 * @param captioned whether the words are one line under the photos, to be centred
 */
public record SlideBody(Box words, List<Box> photos, boolean captioned) {
    /** Of the room's width. */
    private static final double GAP = 0.03;

    private static final int LETTERS_TO_A_LINE = 60;

    public static SlideBody of(TextSlide slide, Box room) {
        List<Illustration> photos = slide.photos();
        double gap = room.width() * GAP;
        if (photos.isEmpty() || slide.blocks().isEmpty()) {
            return new SlideBody(room, grid(photos, room, gap), false);
        }
        int letters = slide.blocks().stream()
                .mapToInt(block -> block.plain().length())
                .sum();
        boolean line = slide.hasOneLine();

        double most = room.width() * (letters > 8 * LETTERS_TO_A_LINE ? 0.4 : line ? 0.65 : 0.55);
        List<Box> fitted = grid(photos, new Box(0, 0, most, room.height()), gap);
        double taken = fitted.stream().reduce(Box::union).orElseThrow().width();
        Box right = new Box(room.right() - taken, room.y(), taken, room.height());
        SlideBody beside = new SlideBody(room.inset(0, taken + gap, 0, 0), grid(photos, right, gap), false);

        Box foot = room.foot(room.height() * (!line ? 0.6 : letters > LETTERS_TO_A_LINE ? 0.18 : 0.1));
        SlideBody under = new SlideBody(foot, grid(photos, room.inset(0, 0, foot.height() + gap / 2, 0), gap), line);

        return Stream.of(beside, under)
                .max(Comparator.comparingDouble(body -> area(body.photos)))
                .orElseThrow();
    }

    /** In as many columns as make them largest. */
    private static List<Box> grid(List<Illustration> photos, Box room, double gap) {
        int count = photos.size();
        return IntStream.rangeClosed(1, count)
                .mapToObj(columns -> IntStream.range(0, count)
                        .mapToObj(i ->
                                photos.get(i).within(room.cell(i, columns, (count + columns - 1) / columns, gap / 2)))
                        .toList())
                .max(Comparator.comparingDouble(SlideBody::area))
                .orElse(List.of());
    }

    private static double area(List<Box> boxes) {
        return boxes.stream().mapToDouble(box -> box.width() * box.height()).sum();
    }
}
