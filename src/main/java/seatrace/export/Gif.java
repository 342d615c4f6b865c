package seatrace.export;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import seatrace.draw.slide.Slide;
import seatrace.trace.Event;
import seatrace.trace.history.Axis;
import seatrace.trace.history.History;

/** A looping GIF: named fans step by step, a crowd as it happened. */
final class Gif {
    private static final int MAX_CROWD_FRAMES = 80;
    private static final String METADATA = "javax_imageio_gif_image_1.0";

    private Gif() {}

    static void write(Slide slide, Size size, MissingCharacters missing, OutputStream out, Export.Progress progress)
            throws IOException {
        Map<Long, Integer> millisByTime = frames(slide.moment().history(), Export.stepTimes(slide));
        GifPalette palette = new GifPalette(slide.view().theme());
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            writer.setOutput(stream);
            writer.prepareWriteSequence(null);
            int done = 0;
            for (Map.Entry<Long, Integer> frame : millisByTime.entrySet()) {
                progress.frame(done, millisByTime.size());
                BufferedImage image =
                        palette.changesTo(RasterPainter.paint(missing.watch(slide.at(frame.getKey())), size, false));
                writer.writeToSequence(
                        new IIOImage(image, null, metadata(writer, image, frame.getValue(), done++ == 0)), null);
            }
            writer.endWriteSequence();
        } finally {
            writer.dispose();
        }
    }

    private static Map<Long, Integer> frames(History history, List<Long> steps) {
        TreeMap<Long, Integer> frames = new TreeMap<>();
        Axis axis = history.axis();
        if (axis.inSeconds()) {
            double length = axis.position(history.end());
            int count = (int) Math.max(10, Math.min(MAX_CROWD_FRAMES, length * 8));
            IntStream.rangeClosed(0, count).forEach(i -> frames.put(axis.time(length * i / count), 125));
        }
        for (long time : steps) {
            Event.Beat beat = history.at(time).beat();
            if (!axis.inSeconds() || beat.kind() != Event.Beat.Kind.STEP) {
                frames.put(time, (int) beat.readingTime().toMillis());
            }
        }
        return frames;
    }

    private static IIOMetadata metadata(ImageWriter writer, BufferedImage image, int millis, boolean first)
            throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        IIOMetadataNode root = (IIOMetadataNode) metadata.getAsTree(METADATA);
        IIOMetadataNode control = (IIOMetadataNode)
                root.getElementsByTagName("GraphicControlExtension").item(0);
        control.setAttribute("delayTime", Integer.toString(millis / 10));
        control.setAttribute("disposalMethod", "doNotDispose");
        ((IIOMetadataNode) root.getElementsByTagName("ImageDescriptor").item(0)).setAttribute("interlaceFlag", "FALSE");
        if (first) {
            IIOMetadataNode loop = new IIOMetadataNode("ApplicationExtension");
            loop.setAttribute("applicationID", "NETSCAPE");
            loop.setAttribute("authenticationCode", "2.0");
            loop.setUserObject(new byte[] {1, 0, 0});
            root.appendChild(new IIOMetadataNode("ApplicationExtensions")).appendChild(loop);
        }
        metadata.setFromTree(METADATA, root);
        return metadata;
    }
}
