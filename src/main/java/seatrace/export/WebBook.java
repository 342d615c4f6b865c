package seatrace.export;

import static java.util.Objects.requireNonNull;
import static seatrace.export.Markup.escaped;
import static seatrace.export.WebText.element;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import seatrace.draw.paint.Box;
import seatrace.draw.paint.Picture;
import seatrace.draw.paint.TextStyle;
import seatrace.draw.paint.Tone;
import seatrace.draw.slide.Panel;
import seatrace.draw.slide.Slide;
import seatrace.io.TextFiles;

/**
 * One HTML file that needs nothing else. Each step is there three times: as the slide, as panes in a column for a phone,
 * and as words. It is for the audience, so the speaker's notes are left out.
 */
final class WebBook implements Book {
    /** About the width of a slide's right-hand panes, whose text is still readable across a phone. */
    private static final double NARROW = 480;

    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private final String title;
    private final Publication.Look look;
    private final MissingCharacters missing;
    private final WebShapes shapes = new WebShapes();
    private final StringBuilder steps = new StringBuilder();
    private final List<List<String>> contents = new ArrayList<>();
    private String sectionTitle = "";
    private int section;
    private int step;

    WebBook(String title, Publication.Look look, MissingCharacters missing) {
        this.title = title;
        this.look = look;
        this.missing = missing;
    }

    @Override
    public void begin(Section next) {
        section++;
        step = 0;
        sectionTitle = next.title();
        if (next.opensPart()) {
            contents.add(new ArrayList<>(List.of(link(next.part()))));
        }
        if (!next.label().isEmpty()) {
            contents.get(contents.size() - 1).add(link(next.label()));
        }
    }

    private String link(String words) {
        return "<a href=\"#" + id() + "\">" + escaped(words) + "</a>";
    }

    private String id() {
        return "s" + section + "-" + step;
    }

    @Override
    public void add(Page page) {
        Picture picture = missing.watch(page.picture());
        double scale = picture.scale(look.size().width(), look.size().height());
        double width = look.size().width() / scale;
        double height = look.size().height() / scale;
        String kind = page instanceof Page.Step race
                ? "race " + race.beat().kind().name().toLowerCase(Locale.ROOT)
                : page instanceof Page.Plain ? "words" : "figure";
        steps.append("<section id=\"" + id() + "\" class=\"" + kind + "\">\n")
                .append(element("h2", escaped(sectionTitle) + (page instanceof Page.Step ? " · step " + step : "")));
        if (!page.caption().equals(sectionTitle)) {
            steps.append("<p class=\"caption\">")
                    .append(escaped(page.caption()))
                    .append("</p>\n");
        }
        steps.append("<div class=\"slide\">")
                .append(shapes.drawing("whole", width, height, painter -> picture.draw(painter, width, height, false)))
                .append("</div>");
        if (page instanceof Page.Step race) {
            addColumn(race);
        }
        steps.append("<div class=\"told\">")
                .append(
                        page instanceof Page.Plain plain
                                ? WebText.of(plain.picture().blocks())
                                : page.description().stream()
                                        .map(words -> element("p", escaped(words)))
                                        .collect(Collectors.joining()))
                .append("</div></section>\n");
        step++;
    }

    /** A question's choices come first, under the caption that asks it. */
    private void addColumn(Page.Step page) {
        Slide slide = page.picture();
        List<Map.Entry<Panel, Box>> panes = new ArrayList<>(page.panes().entrySet());
        panes.sort(Comparator.comparing(pane -> pane.getKey() != Panel.CHOICES));
        for (Map.Entry<Panel, Box> pane : panes) {
            double height = narrowHeight(pane.getKey(), pane.getValue());
            steps.append(shapes.drawing(
                    "pane",
                    NARROW,
                    height,
                    painter ->
                            pane.getKey().draw(painter, new Box(0, 0, NARROW, height), slide.moment(), slide.view())));
        }
    }

    /** SQL wraps in a narrow pane, and so needs more height there. */
    private static double narrowHeight(Panel pane, Box wide) {
        return switch (pane) {
            case CHOICES -> 240;
            case STORY, CARDS, LOCKS -> Math.rint(wide.height() * Math.sqrt(Math.max(1, wide.width() / NARROW)));
            default -> wide.height();
        };
    }

    @Override
    public void write(OutputStream out) throws IOException {
        String style = fonts() + palette() + asset("talk.css");
        String script = asset("talk.js");
        Map<String, String> slots = Map.of(
                "title", escaped(title),
                "policy",
                        "default-src 'none'; font-src data:; img-src data:; style-src " + hash(style) + "; script-src "
                                + hash(script),
                "style", style,
                "script", script,
                "contents", contents.stream().map(WebBook::entry).collect(Collectors.joining("\n")),
                "steps", steps.toString(),
                "shapes", shapes.store());
        // In one pass, so that a slot's name in a caption stays as it is.
        String html = SLOT.matcher(asset("talk.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
        out.write(html.getBytes(StandardCharsets.UTF_8));
    }

    /** A browser hashes a script with its line ends as LF, whatever the checkout made of them. */
    private static String asset(String name) {
        return TextFiles.asset("web/" + name).replace("\r\n", "\n");
    }

    private static String entry(List<String> links) {
        String within = links.stream().skip(1).map(link -> element("li", link)).collect(Collectors.joining());
        return element("li", links.get(0) + (within.isEmpty() ? "" : element("ul", within)));
    }

    private static String fonts() throws IOException {
        StringBuilder rules = new StringBuilder();
        for (TextStyle.Face face : TextStyle.Face.values()) {
            try (InputStream in = face.open()) {
                rules.append("@font-face{font-family:\"Seatrace ")
                        .append(face == TextStyle.Face.MONO ? "Mono" : "Sans")
                        .append("\";font-weight:")
                        .append(face == TextStyle.Face.BOLD ? 600 : 400)
                        .append(";src:url(data:font/sfnt;base64,")
                        .append(Base64.getEncoder().encodeToString(in.readAllBytes()))
                        .append(")}\n");
            }
        }
        return rules.toString();
    }

    private String palette() {
        return Stream.of(Tone.PAGE, Tone.PANEL, Tone.LINE, Tone.OUTLINE, Tone.INK, Tone.MUTED, Tone.GOOD, Tone.SOLD)
                .map(tone -> "--" + tone.name().toLowerCase(Locale.ROOT) + ":"
                        + Markup.hex(look.theme().rgb(tone)))
                .collect(Collectors.joining(
                        ";", ":root{color-scheme:" + look.theme().styleClass() + ";", "}\n"));
    }

    private static String hash(String source) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(StandardCharsets.UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
