package seatrace.draw.stage;

import seatrace.draw.paint.Box;
import seatrace.draw.paint.Point;

/** Where a token is, and how large. */
record Pose(Point at, double radius) {
    /** This pose, moved by a {@code share} of the way between two others. */
    Pose moved(Pose from, Pose to, double share) {
        return new Pose(
                at.plus((to.at.x() - from.at.x()) * share, (to.at.y() - from.at.y()) * share),
                radius + (to.radius - from.radius) * share);
    }

    Box box() {
        return Box.around(at.x(), at.y(), 2 * radius, 2 * radius);
    }
}
