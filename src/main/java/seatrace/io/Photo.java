package seatrace.io;

import java.nio.file.Path;

/**
 * A PNG or JPEG file, as its header describes it. Two are equal until the file is saved again.
 *
 * @param stamp something that differs after a save
 * @param width in pixels, once it is upright
 * @param orientation as EXIF numbers it, from 1 for a picture that is stored upright to 8
 */
public record Photo(Path file, String stamp, int width, int height, int orientation, Coding coding) {
    public static final int MOST_MEGAPIXELS = 80;
    public static final int MOST_MEGABYTES = 50;

    /** How the file holds its colours. */
    public enum Coding {
        PNG,
        JPEG,
        /** A JPEG of four inks. */
        CMYK,
        /** The same as Adobe's programs write it, with each ink inverted. */
        INVERTED_CMYK,
        /** The same again, with the first three stored as brightness and hue. */
        YCCK
    }

    /** Where a slide shows a photo. {@code alt} is its alternative text, and {@code place} its line in the talk's file. */
    public record Use(Photo photo, String alt, SourceLine place) {
        /** As {@link Photo#decode}, with the line in its error. */
        public PhotoPixels decode(int among) {
            try {
                return photo.decode(among);
            } catch (BadInputException e) {
                throw place.error(e.reason());
            }
        }
    }

    /** Reads the header, and decodes nothing. */
    public static Photo read(Path file) {
        return PhotoHeader.read(file);
    }

    /** Slow. {@code among} is how many share its slide. */
    public PhotoPixels decode(int among) {
        return PhotoDecoder.decode(this, among);
    }

    static BadInputException refusal(Path file, String why) {
        return new BadInputException("the picture '" + file.getFileName() + "' " + why);
    }
}
