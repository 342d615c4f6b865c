package seatrace.engine;

/** How the proxy or PgBouncer reaches a race's database on the private PostgreSQL. The role has the database's name. */
public record Login(int port, String database, String password) {
    /** With this setting at {@link Schema#FAN}, a session is a fan's whatever its program calls itself. */
    public static final String WRITER_SETTING = "seatrace.writer";

    @Override
    public String toString() {
        return "a login to " + database;
    }
}
