package seatrace.draw.figures;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Illustration;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextBlock;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.draw.slide.SlideFrame;
import seatrace.io.Block;
import seatrace.io.PhotoPixels;

/** A heading over the speaker's own text and photos. Alone or with one line, the heading stands in the middle. */
public record TextSlide(String title, List<Block> blocks, List<Illustration> photos, Theme theme) implements Picture {
    private static final int MOST_LETTERS_OF_A_LINE = 140;
    private static final double MARGIN = 64;
    private static final double RULE_GAP = 24;
    private static final double LARGEST = 28;
    private static final double SMALLEST = 6;
    private static final double LEADING = 1.35;

    /** Text in one style, at its distance from the top left of the body. */
    private record Run(String text, double x, double y, TextStyle style, Tone tone) {}

    public TextSlide(String title, List<Block> blocks, Theme theme) {
        this(title, blocks, List.of(), theme);
    }

    /** Whether it has the title layout. */
    public boolean isTitle() {
        return photos.isEmpty() && (blocks.isEmpty() || hasOneLine());
    }

    boolean hasOneLine() {
        return blocks.size() == 1
                && blocks.get(0) instanceof Block.Paragraph line
                && line.bullet().isEmpty()
                && line.plain().length() <= MOST_LETTERS_OF_A_LINE;
    }

    /** With all its photos, for where it cannot wait for them. Slow. */
    public TextSlide decoded() {
        return new TextSlide(
                title,
                blocks,
                Illustration.decoded(photos.stream().map(Illustration::use).toList()),
                theme);
    }

    /** What to lay behind a photo that would be lost on the slide. */
    public Optional<Tone> backing(PhotoPixels pixels) {
        return pixels.isLostOn(theme.rgb(SlideFrame.GROUND)) ? Optional.of(Tone.INK) : Optional.empty();
    }

    @Override
    public double scale(double width, double height) {
        return SlideFrame.scale(width, height);
    }

    /** The slide in words, for a screen reader. */
    public String describe() {
        return title + paragraphs().stream().map(words -> "\n" + words).collect(Collectors.joining());
    }

    /** All but the title, in words. */
    public List<String> paragraphs() {
        return Stream.concat(
                        blocks.stream().map(Block::plain),
                        photos.stream().map(photo -> "Picture: " + photo.use().alt()))
                .toList();
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        Brush brush = new Brush(painter, theme);
        if (!transparent) {
            brush.fill(new Box(0, 0, width, height), 0, SlideFrame.GROUND);
        }
        Box page = new Box(0, 0, width, height);
        if (isTitle()) {
            titlePage(brush, page.inset(36, MARGIN, 36, MARGIN));
            return;
        }
        // A photo is given some of the margins and of the heading's room.
        boolean tight = !photos.isEmpty();
        Box all = tight ? page.inset(24, 40, 24, 40) : page.inset(44, MARGIN, 36, MARGIN);
        TextBlock heading = heading(brush, tight ? 34 : 42, tight ? 1 : 2, tight ? 26 : 16, all.width());
        heading.draw(brush, all.x(), all.y(), 0, Tone.INK);
        brush.fill(
                new Box(all.x(), all.y() + heading.height() + (tight ? 6 : 10), 72, 5), Spacing.RADIUS_BAR, Tone.GOOD);
        SlideBody body = SlideBody.of(this, all.inset(heading.height() + (tight ? 26 : 40), 0, 0, 0));
        Box words = body.words();
        Flow flow = flow(brush, words);
        flow.draw(words.x(), tight ? words.centreY() - flow.height() / 2 : words.y(), body.captioned());
        for (int i = 0; i < photos.size(); i++) {
            photo(painter, brush, photos.get(i), body.photos().get(i));
        }
    }

    private void titlePage(Brush brush, Box all) {
        TextBlock heading = heading(brush, 64, 3, 30, all.width());
        Box room = all.inset(heading.height() + 2 * RULE_GAP, MARGIN / 2, 0, MARGIN / 2);
        Flow line = flow(brush, room);
        double top = all.centreY() - (heading.height() + 2 * RULE_GAP + line.y) / 2;
        heading.draw(brush, all.centreX(), top, 0.5, Tone.INK);
        double rule = top + heading.height() + RULE_GAP;
        brush.fill(Box.around(all.centreX(), rule, 96, 6), Spacing.RADIUS_BAR, Tone.GOOD);
        line.draw(room.x(), rule + RULE_GAP, true);
    }

    /** As large as keeps it to so many lines. At the smallest size it takes more. */
    private TextBlock heading(Brush brush, double largest, int lines, double smallest, double width) {
        double size = largest;
        while (size > smallest
                && brush.wrap(title, TextStyle.bold(size), width, 9).size() > lines) {
            size -= 2;
        }
        return new TextBlock(brush.wrap(title, TextStyle.bold(size), width, 9), TextStyle.bold(size));
    }

    /** Until there are pixels, its alternative text keeps its place. */
    private void photo(Painter painter, Brush brush, Illustration photo, Box box) {
        PhotoPixels pixels = photo.pixels();
        if (pixels == null) {
            brush.fill(box, 0, Tone.WASH);
            TextBlock.fit(brush, photo.use().alt(), TextStyle.plain(20), 12, box.inset(8))
                    .centre(brush, box, Tone.MUTED);
        } else {
            backing(pixels).ifPresent(tone -> brush.fill(box, 0, tone));
            painter.photo(box, pixels, photo.use().alt());
        }
    }

    /** The words at the largest size at which they all fit. */
    private Flow flow(Brush brush, Box box) {
        for (double size = LARGEST; ; size--) {
            Flow flow = new Flow(brush, box.width(), size);
            blocks.forEach(flow::add);
            if (size <= SMALLEST || (flow.height() <= box.height() && !flow.overflows)) {
                return flow;
            }
        }
    }

    /** Sets blocks one under another. */
    private static final class Flow {
        final List<Run> runs = new ArrayList<>();
        final Brush brush;
        final double width;
        final double size;
        double y;
        boolean overflows;

        Flow(Brush brush, double width, double size) {
            this.brush = brush;
            this.width = width;
            this.size = size;
        }

        double height() {
            return y - size / 2;
        }

        void draw(double left, double top, boolean centred) {
            Map<Double, Double> lineEnds = new HashMap<>();
            runs.forEach(run -> lineEnds.merge(run.y(), run.x() + brush.width(run.text(), run.style()), Math::max));
            for (Run run : runs) {
                double shift = centred ? (width - lineEnds.getOrDefault(run.y(), width)) / 2 : 0;
                brush.text(run.text(), left + shift + run.x(), top + run.y(), run.style(), run.tone());
            }
        }

        void add(Block block) {
            if (block instanceof Block.Paragraph paragraph) {
                TextStyle bold = TextStyle.bold(size);
                double mark = Math.min(width / 2, Math.max(0, paragraph.depth() - 1) * size * 1.3);
                double indent = paragraph.depth() == 0
                        ? 0
                        : mark + Math.max(size * 1.3, brush.width(paragraph.bullet(), bold) + size / 4);
                runs.add(new Run(paragraph.bullet(), mark, y + size * LEADING / 2, bold, Tone.GOOD));
                y = paragraph(paragraph, indent, width, false);
            } else if (block instanceof Block.Table table) {
                table(table.rows());
            } else {
                for (String line : block.plain().replace("\t", "    ").lines().toList()) {
                    TextStyle style = style(Block.Span.Style.CODE);
                    overflows |= brush.width(line, style) > width;
                    runs.add(new Run(brush.fit(line, style, width), 0, y + size * LEADING / 2, style, Tone.SOLD));
                    y += size * LEADING * 0.9;
                }
            }
            y += size / 2;
        }

        /** Each column gets room by the length of its longest cell. */
        private void table(List<List<Block.Paragraph>> rows) {
            double[] shares =
                    new double[rows.stream().mapToInt(List::size).max().orElse(0)];
            for (List<Block.Paragraph> row : rows) {
                for (int i = 0; i < row.size(); i++) {
                    shares[i] = Math.max(shares[i], 4 + row.get(i).plain().length());
                }
            }
            double unit = width / Arrays.stream(shares).sum();
            for (int line = 0; line < rows.size(); line++) {
                double x = 0;
                double bottom = y;
                for (int i = 0; i < rows.get(line).size(); i++) {
                    bottom = Math.max(
                            bottom, paragraph(rows.get(line).get(i), x, x + shares[i] * unit - size / 2, line == 0));
                    x += shares[i] * unit;
                }
                y = bottom + size / 4;
            }
        }

        /** Returns where it ends. */
        private double paragraph(Block.Paragraph paragraph, double left, double right, boolean bold) {
            double x = left;
            double middle = y + size * LEADING / 2;
            for (Block.Span span : paragraph.spans()) {
                TextStyle style = style(bold ? Block.Span.Style.STRONG : span.style());
                Tone tone = span.style() == Block.Span.Style.CODE ? Tone.SOLD : Tone.INK;
                String rest = span.text();
                while (!rest.isEmpty()) {
                    String piece = brush.wrap(rest, style, right - x, 2).get(0);
                    boolean splitsWord = !rest.startsWith(piece)
                            || (piece.length() < rest.length() && rest.charAt(piece.length()) != ' ');
                    if (splitsWord && x > left) {
                        piece = "";
                    } else if (piece.isEmpty() || !rest.startsWith(piece)) {
                        piece = rest.substring(0, rest.offsetByCodePoints(0, 1));
                    }
                    runs.add(new Run(piece, x, middle, style, tone));
                    x += brush.width(piece, style);
                    rest = rest.substring(piece.length()).stripLeading();
                    if (!rest.isEmpty()) {
                        x = left;
                        middle += size * LEADING;
                    }
                }
            }
            return middle + size * LEADING / 2;
        }

        private TextStyle style(Block.Span.Style style) {
            return switch (style) {
                case PLAIN -> TextStyle.plain(size);
                case STRONG -> TextStyle.bold(size);
                case CODE -> new TextStyle(TextStyle.Face.MONO, size * 0.88);
            };
        }
    }
}
