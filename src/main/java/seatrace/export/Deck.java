package seatrace.export;

import java.awt.Dimension;
import java.awt.geom.Rectangle2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.poi.sl.usermodel.PictureData;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFPictureShape;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTextShape;
import org.openxmlformats.schemas.presentationml.x2006.main.CTPicture;
import seatrace.draw.slide.Slide;

/** A PowerPoint deck: a slide for each step, with its caption in the notes. */
final class Deck {
    private static final int WIDTH_IN_POINTS = 960;

    private Deck() {}

    static void write(List<Slide> steps, Size size, OutputStream out, Export.Progress progress) throws IOException {
        try (XMLSlideShow deck = new XMLSlideShow()) {
            Dimension page = new Dimension(WIDTH_IN_POINTS, WIDTH_IN_POINTS * size.height() / size.width());
            deck.setPageSize(page);
            deck.getProperties().getCoreProperties().setCreator("Seatrace");
            for (int i = 0; i < steps.size(); i++) {
                progress.frame(i, steps.size());
                ByteArrayOutputStream png = new ByteArrayOutputStream();
                Export.png(RasterPainter.paint(steps.get(i), size, false), png);
                String caption = steps.get(i).moment().beat().caption();
                XSLFSlide slide = deck.createSlide();
                XSLFPictureShape picture =
                        slide.createPicture(deck.addPicture(png.toByteArray(), PictureData.PictureType.PNG));
                picture.setAnchor(new Rectangle2D.Double(0, 0, page.width, page.height));
                ((CTPicture) picture.getXmlObject()).getNvPicPr().getCNvPr().setDescr(caption);
                for (XSLFTextShape shape : deck.getNotesSlide(slide).getPlaceholders()) {
                    if (shape.getTextType() == Placeholder.BODY) {
                        shape.setText(caption);
                    }
                }
            }
            deck.write(out);
        }
    }
}
