package seatrace.draw.figures;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Brush;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Spacing;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.draw.slide.SlideFrame;
import seatrace.io.Block;

/** A heading over the speaker's own text. With no text, the heading stands in the middle. */
public record TextSlide(String title, List<Block> blocks, Theme theme) implements Picture {
    private static final double MARGIN = 64;
    private static final double LARGEST = 28;
    private static final double SMALLEST = 6;
    private static final double LEADING = 1.35;

    /** Text in one style, at its distance from the top left of the body. */
    private record Run(String text, double x, double y, TextStyle style, Tone tone) {}

    @Override
    public double scale(double width, double height) {
        return SlideFrame.scale(width, height);
    }

    /** The slide in words, for a screen reader. */
    public String describe() {
        return Stream.concat(Stream.of(title), blocks.stream().map(Block::plain))
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void draw(Painter painter, double width, double height, boolean transparent) {
        Brush brush = new Brush(painter, theme);
        if (!transparent) {
            brush.fill(new Box(0, 0, width, height), 0, SlideFrame.GROUND);
        }
        Box all = new Box(0, 0, width, height).inset(44, MARGIN, 36, MARGIN);
        double size = blocks.isEmpty() ? 54 : 42;
        while (size > 16
                && brush.wrap(title, TextStyle.bold(size), all.width(), 9).size() > (blocks.isEmpty() ? 4 : 2)) {
            size -= 2;
        }
        List<String> heading = brush.wrap(title, TextStyle.bold(size), all.width(), 9);
        double headingHeight = heading.size() * size * 1.2;
        double top = blocks.isEmpty() ? all.centreY() - headingHeight / 2 - 15 : all.y();
        for (int i = 0; i < heading.size(); i++) {
            brush.text(heading.get(i), all.x(), top + (i + 0.5) * size * 1.2, TextStyle.bold(size), Tone.INK);
        }
        brush.fill(new Box(all.x(), top + headingHeight + 10, 72, 5), Spacing.RADIUS_BAR, Tone.GOOD);
        body(brush, all.inset(headingHeight + 40, 0, 0, 0));
    }

    /** At the largest size at which all of it fits. */
    private void body(Brush brush, Box box) {
        for (double size = LARGEST; ; size--) {
            Flow flow = new Flow(brush, box.width(), size);
            blocks.forEach(flow::add);
            if (size <= SMALLEST || (flow.y - size / 2 <= box.height() && !flow.overflows)) {
                flow.runs.forEach(
                        run -> brush.text(run.text(), box.x() + run.x(), box.y() + run.y(), run.style(), run.tone()));
                return;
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

        void add(Block block) {
            if (block instanceof Block.Paragraph paragraph) {
                double indent = paragraph.bullet().isEmpty() ? 0 : size * 1.3;
                runs.add(new Run(paragraph.bullet(), 0, y + size * LEADING / 2, TextStyle.bold(size), Tone.GOOD));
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
