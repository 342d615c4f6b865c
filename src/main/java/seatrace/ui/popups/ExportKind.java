package seatrace.ui.popups;

import seatrace.export.Export;
import seatrace.export.Format;

/** A format as the export form offers it. Its name is kept in the settings. */
enum ExportKind {
    PNG("PNG picture", Format.PNG),
    SVG("SVG drawing", Format.SVG),
    GIF("Animated GIF", Format.GIF),
    MP4("MP4 video", Format.MP4),
    DECK("PowerPoint deck", Format.PPTX),
    PDF("PDF slides", Format.PDF),
    HANDOUT("PDF handout", Format.PDF),
    WEB("Web page", Format.HTML);

    final Format format;
    private final String label;

    ExportKind(String label, Format format) {
        this.label = label;
        this.format = format;
    }

    boolean takes(Export.Option option) {
        return switch (option) {
            case TRANSPARENT, BARE, EVERY_STEP -> format.isStill();
            case KEY_MOMENTS -> !format.isFilm() && this != HANDOUT;
            case HANDOUT -> this == HANDOUT;
        };
    }

    boolean hasPixels() {
        return format != Format.PDF && format != Format.HTML;
    }

    @Override
    public String toString() {
        return label;
    }
}
