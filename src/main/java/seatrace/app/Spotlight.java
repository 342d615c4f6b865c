package seatrace.app;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import seatrace.draw.paint.HitTarget;
import seatrace.draw.paint.Point;

/** What the speaker points at. It goes out with the next step. */
public final class Spotlight {
    /** On something that was drawn, which it follows, or on a place, in shares of the picture's size. */
    public sealed interface Aim {
        record At(HitTarget target) implements Aim {}

        record Place(Point share) implements Aim {}
    }

    private Supplier<List<HitTarget>> inSight = List::of;
    private @Nullable Aim aim;
    private Object picture = "";

    /** Says what the key goes through, in order. */
    public void offer(Supplier<List<HitTarget>> targets) {
        inSight = targets;
    }

    public Optional<Aim> aim() {
        return Optional.ofNullable(aim);
    }

    /** To the next thing in sight, or the one before. Past either end it goes out. */
    public void move(int by) {
        List<HitTarget> targets = inSight.get();
        int at = aim instanceof Aim.At lit ? targets.indexOf(lit.target()) : -1;
        int next = at < 0 && by < 0 ? targets.size() - 1 : at + by;
        aim = next >= 0 && next < targets.size() ? new Aim.At(targets.get(next)) : null;
    }

    /** A second click on the same thing puts it out, and so does one on nothing in particular. */
    public void click(Aim clicked) {
        aim = aim != null && (clicked.equals(aim) || clicked instanceof Aim.Place) ? null : clicked;
    }

    public void putOut() {
        aim = null;
    }

    /** Called every frame with what is showing. */
    public void keepTo(Object shown) {
        if (!shown.equals(picture)) {
            picture = shown;
            aim = null;
        }
    }
}
