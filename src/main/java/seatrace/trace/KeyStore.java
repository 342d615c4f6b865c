package seatrace.trace;

import java.util.List;

/** One Redis server and the race's keys in it. */
public record KeyStore(String name, Role role, List<Key> keys) {
    /** A replica that is {@code CUT_OFF} gets nothing from its primary. */
    public enum Role {
        PRIMARY,
        REPLICA,
        CUT_OFF,
        PROMOTED,
        DOWN
    }

    /** Whether fans' commands reach it. */
    public boolean serves() {
        return role == Role.PRIMARY || role == Role.PROMOTED;
    }
}
