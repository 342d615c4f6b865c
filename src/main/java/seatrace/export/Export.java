package seatrace.export;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import seatrace.draw.paint.Picture;
import seatrace.draw.slide.Slide;
import seatrace.io.BadInputException;
import seatrace.io.WholeFile;
import seatrace.io.Words;
import seatrace.trace.Event;
import seatrace.trace.Header;
import seatrace.trace.Series;

/**
 * Writes slides to files, whole or not at all.
 *
 * @param everyStep for PNG and SVG, one numbered file for each step in place of the slide's own moment
 */
public record Export(Slide slide, Size size, boolean transparent, boolean everyStep) {
    public static final int MAX_STEPS = 500;

    /** Called before each frame is painted. It cancels the export by throwing. */
    public interface Progress {
        void frame(int done, int total);
    }

    /** {@code warning} is about characters that could not be drawn, and is mostly empty. */
    public record Written(List<Path> files, String warning) {}

    public Written to(Path file, Progress progress) {
        Format format = Format.of(file);
        if (format.isDocument()) {
            return document(file, false, progress);
        }
        MissingCharacters missing = new MissingCharacters();
        Map<Path, WholeFile.Content> files = new LinkedHashMap<>();
        if (format == Format.GIF) {
            files.put(file, out -> Gif.write(slide, size, missing, out, progress));
        } else {
            List<Slide> slides =
                    everyStep ? stepTimes(slide).stream().map(slide::at).toList() : List.of(slide);
            for (Slide frame : slides) {
                int index = files.size();
                files.put(everyStep ? numbered(file, index, slides.size()) : file, out -> {
                    progress.frame(index, slides.size());
                    still(missing.watch(frame), format, size, transparent, out);
                });
            }
        }
        WholeFile.writeAll(files);
        return new Written(List.copyOf(files.keySet()), missing.warning());
    }

    /** The race by itself as a deck, a web page, a PDF or its {@code handout}. */
    public Written document(Path file, boolean handout, Progress progress) {
        Header header = slide.moment().history().header();
        String title = new Section(header.title(), header.variant(), true, "").title();
        try (Publication publication = new Publication(
                file, title, new Publication.Look(size, slide.view().theme(), handout))) {
            publication.addRace(new Section(title, "", true, ""), slide, progress);
            return publication.finish();
        }
    }

    static void still(Picture picture, Format format, Size size, boolean transparent, OutputStream out)
            throws IOException {
        if (format == Format.SVG) {
            SvgFile.write(picture, size, transparent, out);
        } else {
            png(RasterPainter.paint(picture, size, transparent), out);
        }
    }

    static void png(BufferedImage image, OutputStream out) throws IOException {
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        }
    }

    static List<Long> stepTimes(Slide slide) {
        Series<Event.Beat> beats = slide.moment().history().beats();
        if (beats.size() > MAX_STEPS) {
            throw new BadInputException(
                    "the race has " + Words.count(beats.size(), "step") + ", and an export takes at most " + MAX_STEPS);
        }
        return beats.size() == 0
                ? List.of(slide.moment().time())
                : IntStream.range(0, beats.size()).mapToObj(beats::time).toList();
    }

    private static Path numbered(Path file, int index, int total) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return file.resolveSibling(name.substring(0, dot)
                + String.format(Locale.ROOT, total > 100 ? "-%03d" : "-%02d", index)
                + name.substring(dot));
    }
}
