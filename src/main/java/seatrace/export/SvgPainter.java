package seatrace.export;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Dots;
import seatrace.draw.paint.Painter;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.Point;
import seatrace.draw.paint.TextStyle;

/** Paints shapes as shapes and text as text. The XML writer does all the escaping. */
final class SvgPainter implements Painter {
    // Each fallback is no wider than the font that the text was measured in.
    private static final String SANS = "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif";
    private static final String MONO = "'JetBrains Mono', Menlo, Consolas, 'Liberation Mono', monospace";

    private final XMLStreamWriter xml;

    private SvgPainter(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static void write(Picture picture, Size size, boolean transparent, OutputStream out) throws IOException {
        double scale = picture.scale(size.width(), size.height());
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("svg");
            xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
            SvgPainter painter = new SvgPainter(xml);
            painter.attributes(
                    "width",
                    size.width(),
                    "height",
                    size.height(),
                    "viewBox",
                    "0 0 " + number(size.width() / scale) + " " + number(size.height() / scale),
                    "font-family",
                    SANS,
                    "stroke-linecap",
                    "round",
                    "stroke-linejoin",
                    "round",
                    "style",
                    "font-variant-ligatures:none");
            picture.draw(painter, size.width() / scale, size.height() / scale, transparent);
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public void fill(Box box, double radius, int colour) {
        rectangle(box, radius, "fill", hex(colour));
    }

    @Override
    public void fill(List<Point> polygon, int colour) {
        element("polygon", "", "points", points(polygon), "fill", hex(colour));
    }

    @Override
    public void stroke(Box box, double radius, int colour, double width, boolean dashed) {
        rectangle(box, radius, "style", outline(colour, width, dashed));
    }

    @Override
    public void stroke(List<Point> line, int colour, double width, boolean dashed) {
        element("polyline", "", "points", points(line), "style", outline(colour, width, dashed));
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle style, int colour) {
        boolean mono = style.face() == TextStyle.Face.MONO;
        element(
                "text",
                text,
                "x",
                x,
                "y",
                baseline,
                "font-size",
                style.size(),
                "fill",
                hex(colour),
                mono ? "font-family" : "font-weight",
                mono ? MONO : style.face() == TextStyle.Face.BOLD ? "600" : "400");
    }

    @Override
    public double width(String text, TextStyle style) {
        return Fonts.width(text, style);
    }

    /** A path for each colour, as 50,000 rectangles are too many for an SVG editor. */
    @Override
    public void fill(Dots dots) {
        Map<Integer, StringBuilder> paths = new LinkedHashMap<>();
        String side = number(dots.size());
        String square = "h" + side + "v" + side + "h-" + side + "z";
        dots.forEach((x, y, colour) -> paths.computeIfAbsent(colour, key -> new StringBuilder())
                .append('M')
                .append(number(x))
                .append(',')
                .append(number(y))
                .append(square));
        paths.forEach((colour, path) -> element("path", "", "d", path, "fill", hex(colour)));
    }

    private void rectangle(Box box, double radius, String paint, String value) {
        if (box.width() > 0 && box.height() > 0) {
            element(
                    "rect",
                    "",
                    "x",
                    box.x(),
                    "y",
                    box.y(),
                    "width",
                    box.width(),
                    "height",
                    box.height(),
                    "rx",
                    radius,
                    paint,
                    value);
        }
    }

    private void element(String name, String text, Object... namesAndValues) {
        try {
            xml.writeCharacters("\n");
            xml.writeStartElement(name);
            attributes(namesAndValues);
            xml.writeCharacters(text);
            xml.writeEndElement();
        } catch (XMLStreamException e) {
            throw new UncheckedIOException(new IOException(e.getMessage(), e));
        }
    }

    private void attributes(Object... namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            xml.writeAttribute(
                    namesAndValues[i].toString(), value instanceof Double number ? number(number) : value.toString());
        }
    }

    private static String outline(int colour, double width, boolean dashed) {
        return "fill:none;stroke:" + hex(colour) + ";stroke-width:" + number(width)
                + (dashed ? ";stroke-dasharray:" + number(Painter.dash(width)) + " " + number(Painter.gap(width)) : "");
    }

    private static String points(List<Point> points) {
        return points.stream()
                .map(point -> number(point.x()) + "," + number(point.y()))
                .collect(Collectors.joining(" "));
    }

    private static String hex(int colour) {
        return "#" + HexFormat.of().toHexDigits(colour).substring(2);
    }

    private static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
