package seatrace.draw.pane;

/** Zoom and pan. The offsets are fractions of the unzoomed content's size, measured from its centre. */
public record Camera(double zoom, double x, double y) {
    public static final Camera HOME = new Camera(1, 0, 0);

    /** Zooms about a point, given as fractions of the pane's size from its centre. */
    public Camera zoomed(double factor, double aboutX, double aboutY, double least, double most) {
        double next = Math.max(least, Math.min(most, zoom * factor));
        double shift = 1 / zoom - 1 / next;
        return new Camera(next, x + aboutX * shift, y + aboutY * shift);
    }

    public Camera panned(double dx, double dy) {
        return new Camera(zoom, x - dx / zoom, y - dy / zoom);
    }

    /** The same, moved no further than the content's edges. */
    public Camera bounded() {
        double reach = 0.5 - 0.5 / zoom;
        return new Camera(zoom, Math.max(-reach, Math.min(reach, x)), Math.max(-reach, Math.min(reach, y)));
    }
}
