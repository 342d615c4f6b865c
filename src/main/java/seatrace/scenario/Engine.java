package seatrace.scenario;

import java.util.Locale;

/** The SQL server that a race runs on. */
public enum Engine {
    POSTGRES("PostgreSQL"),
    MYSQL("MySQL");

    private final String product;

    Engine(String product) {
        this.product = product;
    }

    public String product() {
        return product;
    }

    /** As scenarios write it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
