package seatrace.engine.postgres;

/**
 * The schemas that a race owns, as recorded when its place on the server was made. Every query that finds things to read, reset
 * or give a trigger asks here, through {@link PostgresSchema#owned()}, and never goes by a name or by the search path.
 *
 * @param home the schema that the race's tables are in unless they say otherwise; it needs no quotes
 * @param oids a subquery in brackets with the oid of every schema that the race owns, as in {@code relnamespace IN …}
 */
record OwnedSchemas(String home, String oids) {
    /** On the user's server: the one schema that we created. */
    static OwnedSchemas only(String schema) {
        return new OwnedSchemas(schema, "(SELECT oid FROM pg_namespace WHERE nspname = '" + schema + "')");
    }

    /** In a database that we created along with {@code role}: whatever schemas the race makes there. */
    static OwnedSchemas allOf(String role) {
        return new OwnedSchemas(
                "public",
                "(SELECT oid FROM pg_namespace WHERE nspowner = '" + role + "'::regrole AND nspname !~ '^pg_')");
    }

    /** SQL for what a table is called in pictures, from {@code nspname} and {@code relname}. */
    String shownName() {
        return "CASE WHEN nspname = '" + home + "' THEN '' ELSE nspname || '.' END || relname";
    }
}
