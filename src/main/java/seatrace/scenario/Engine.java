package seatrace.scenario;

import java.util.Locale;
import seatrace.sql.Dialect;

/** The SQL server that a race runs on. */
public enum Engine {
    POSTGRES("PostgreSQL", Dialect.POSTGRES),
    MYSQL("MySQL", Dialect.MYSQL);

    private final String product;
    private final Dialect dialect;

    Engine(String product, Dialect dialect) {
        this.dialect = dialect;
        this.product = product;
    }

    public String product() {
        return product;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** As scenarios write it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
