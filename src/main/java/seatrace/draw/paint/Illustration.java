package seatrace.draw.paint;

import java.util.List;
import org.jspecify.annotations.Nullable;
import seatrace.io.Photo;
import seatrace.io.PhotoPixels;

/** A photo on a slide. {@code pixels} is null until it has been decoded, and for good if it cannot be. */
public record Illustration(Photo.Use use, @Nullable PhotoPixels pixels) {
    /** Slow, so not for the UI thread. */
    public static List<Illustration> decoded(List<Photo.Use> uses) {
        return uses.stream()
                .map(use -> new Illustration(use, use.decode(uses.size())))
                .toList();
    }

    /** The largest box of its own shape in the middle of some room. */
    public Box within(Box room) {
        Photo photo = use.photo();
        double scale = Math.min(room.width() / photo.width(), room.height() / photo.height());
        return Box.around(room.centreX(), room.centreY(), photo.width() * scale, photo.height() * scale);
    }
}
