package seatrace.engine.proxy;

import java.util.List;

/** A statement as a client parsed it. A driver asks for its columns once, and then runs it many times. */
final class Prepared {
    final String sql;

    // The server's thread fills these in, and the client's reads them for a later exchange.
    volatile int[] parameterTypes;
    volatile List<String> columns = List.of();
    volatile int[] columnTypes = {};

    Prepared(String sql, int[] parameterTypes) {
        this.sql = sql;
        this.parameterTypes = parameterTypes;
    }
}
