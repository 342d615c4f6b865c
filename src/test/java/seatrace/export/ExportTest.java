package seatrace.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFTextShape;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import seatrace.SampleRecordings;
import seatrace.draw.paint.Theme;
import seatrace.draw.paint.Tone;
import seatrace.draw.slide.Slide;
import seatrace.trace.Event;
import seatrace.trace.history.History;

@Tag("fast")
class ExportTest {
    private static final String AWKWARD = "<Zoë & \"Ana\">";
    private static final Size SMALL = new Size(640, 360);
    private static final Export.Progress QUIET = (done, total) -> {};
    private static List<String> captions;
    private static Slide slide;

    @TempDir
    Path folder;

    @BeforeAll
    static void openRecording() {
        History history = SampleRecordings.history(SampleRecordings.file("awkward-name"));
        captions = history.beats().upTo(history.end()).stream()
                .map(Event.Beat::caption)
                .toList();
        slide = Slide.of(history.last(), Theme.LIGHT, null);
    }

    private Path export(String name, Size size, boolean transparent) {
        return new Export(slide, size, transparent, false)
                .to(folder.resolve(name), QUIET)
                .files()
                .get(0);
    }

    @Test
    void aPngHasItsSizeTheDoubleSalesColourAndAClearPageIfAsked() throws IOException {
        BufferedImage image = ImageIO.read(export("a.png", Size.FULL_HD, true).toFile());
        assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(1920, 1080);
        assertThat(image.getRGB(1, 1) >>> 24).isZero();
        int danger = 0xFF000000 | Theme.LIGHT.rgb(Tone.DANGER);
        assertThat(IntStream.of(image.getRGB(0, 160, 1280, 400, null, 0, 1280))
                        .filter(pixel -> pixel == danger)
                        .count())
                .isGreaterThan(2000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
    void anSvgIsShapesAndTextAndTheSameUnderAnyLocale(String tag) throws Exception {
        String expected = Files.readString(export("plain.svg", Size.FULL_HD, false));
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            Path file = export("local.svg", Size.FULL_HD, false);
            Document svg =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
            assertThat(svg.getDocumentElement().getTextContent())
                    .contains("12A: " + AWKWARD + " and Ben", "REPLAY · PostgreSQL 18", "read committed");
            assertThat(svg.getElementsByTagName("image").getLength()).isZero();
            assertThat(Files.readString(file)).isEqualTo(expected);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aDeckHasASlideForEachStepWithItsCaptionInTheNotes() throws IOException {
        try (InputStream in = Files.newInputStream(export("a.pptx", SMALL, false));
                XMLSlideShow deck = new XMLSlideShow(in)) {

            assertThat(deck.getSlides()).hasSameSizeAs(captions);
            for (int i = 0; i < captions.size(); i++) {
                assertThat(deck.getSlides().get(i).getNotes().getPlaceholders())
                        .extracting(XSLFTextShape::getText)
                        .contains(captions.get(i));
            }
        }
    }

    @Test
    void aGifAndAStepSeriesHaveAFrameForEachStep() throws IOException {
        int steps = captions.size();
        try (ImageInputStream in =
                ImageIO.createImageInputStream(export("a.gif", SMALL, false).toFile())) {
            ImageReader reader = ImageIO.getImageReaders(in).next();
            reader.setInput(in);
            assertThat(reader.getNumImages(true)).isEqualTo(steps);
            assertThat(reader.read(0).getRGB(1, 1) & 0xFFFFFF).isEqualTo(Theme.LIGHT.rgb(Tone.PAGE));
        }
        assertThat(new Export(slide, SMALL, false, true)
                        .to(folder.resolve("s.svg"), QUIET)
                        .files())
                .hasSize(steps)
                .startsWith(folder.resolve("s-00.svg"))
                .allMatch(Files::exists);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.png", "a.svg", "a.gif", "a.pptx", "a.pdf", "a.html"})
    void aCancelledExportLeavesNothingAndSparesAnEarlierFile(String name) throws IOException {
        Path earlier = Files.writeString(folder.resolve(name), "earlier");
        assertThatThrownBy(() -> new Export(slide, SMALL, false, true).to(earlier, (done, total) -> {
                    if (done == 2) {
                        throw new CancellationException();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(folder.toFile().list()).containsExactly(name);
        assertThat(earlier).hasContent("earlier");
    }

    @Test
    void aFailedExportSaysWhy() {
        assertThatThrownBy(() -> export("missing/a.png", SMALL, false))
                .hasMessageEndingWith("a.png: cannot write: no such file or folder");
        assertThatThrownBy(() -> export("a.jpg", SMALL, false)).hasMessageContaining("must end in .png");
    }
}
