package seatrace.scenario.files;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What one reading of a talk has made, so that a lesson or a plan is read once however many parts name it. The next reading
 * can take it over, if no file has changed in between. One thread fills it, and after that it is only read.
 */
public final class Memo {
    private record Key(Class<?> type, Object of) {}

    private final Map<Key, Object> before;
    private final Map<Key, Object> used = new HashMap<>();

    public Memo() {
        before = Map.of();
    }

    private Memo(Map<Key, Object> before) {
        this.before = before;
    }

    /** For the next reading. What that does not ask for is forgotten, since its files are no longer watched. */
    public Memo next() {
        return new Memo(used);
    }

    <T> T get(Class<T> type, Object of, Supplier<T> make) {
        Key key = new Key(type, of);
        Object known = used.getOrDefault(key, before.get(key));
        T value = known == null ? make.get() : type.cast(known);
        used.put(key, value);
        return value;
    }
}
