package seatrace.draw.scene;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import seatrace.draw.paint.Box;

/**
 * Finds where two scenes may look different. Marks are paired by key, and pairs keep their order, so a point that no box
 * covers has the same marks over it in both scenes, in the same order.
 */
public final class Changes {
    private final Consumer<Box> changed;

    private Changes(Consumer<Box> changed) {
        this.changed = changed;
    }

    public static void between(Scene before, Scene after, Consumer<Box> changed) {
        new Changes(changed).compare(before.marks(), after.marks());
    }

    private void compare(List<Mark> before, List<Mark> after) {
        int start = 0;
        int beforeEnd = before.size();
        int afterEnd = after.size();
        while (start < beforeEnd && start < afterEnd && pair(before.get(start), after.get(start))) {
            start++;
        }
        while (start < beforeEnd && start < afterEnd && pair(before.get(beforeEnd - 1), after.get(afterEnd - 1))) {
            beforeEnd--;
            afterEnd--;
        }
        if (start < beforeEnd || start < afterEnd) {
            compareByKey(before.subList(start, beforeEnd), after.subList(start, afterEnd));
        }
    }

    private void compareByKey(List<Mark> before, List<Mark> after) {
        Map<Object, Integer> places = new HashMap<>(2 * before.size());
        for (int i = before.size() - 1; i >= 0; i--) {
            places.put(before.get(i).key(), i);
        }
        int next = 0;
        for (Mark mark : after) {
            int place = places.getOrDefault(mark.key(), -1);
            if (place >= next && pair(before.get(place), mark)) {
                before.subList(next, place).forEach(this::whole);
                next = place + 1;
            } else {
                whole(mark);
            }
        }
        before.subList(next, before.size()).forEach(this::whole);
    }

    /** Whether the two are one thing. If so, what changed inside it has been reported. */
    private boolean pair(Mark before, Mark after) {
        if (before instanceof Mark.Group old && after instanceof Mark.Group now) {
            boolean same = old.key().equals(now.key());
            if (same && !isKept(old, now)) {
                compare(old.marks(), now.marks());
            }
            return same;
        }
        if (before instanceof Specks old && after instanceof Specks now && old.liesLike(now)) {
            for (int i = 0; i < now.count(); i++) {
                if (old.colour(i) != now.colour(i)) {
                    changed.accept(new Box(now.left(i), now.top(i), now.size(), now.size()));
                }
            }
            return true;
        }
        return before.equals(after);
    }

    @SuppressWarnings("ReferenceEquality") // A still part is the very same object, and needs no look inside.
    private static boolean isKept(Mark.Group before, Mark.Group after) {
        return before == after;
    }

    private void whole(Mark mark) {
        if (mark instanceof Mark.Group group) {
            group.marks().forEach(this::whole);
        } else {
            changed.accept(mark.bounds());
        }
    }
}
