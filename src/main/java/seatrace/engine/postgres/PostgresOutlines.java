package seatrace.engine.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import seatrace.engine.AddedNames;
import seatrace.engine.TableOutline;

/** Describes the race's tables. Defaults and checks are left out, since spelling one out locks its table. */
final class PostgresOutlines {
    private static final String OURS = """
            WITH ours AS (
              SELECT c.oid, relkind, %s AS name
              FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
              WHERE relkind IN ('r', 'p', 'v', 'm') AND %s AND relnamespace IN %s)
            """;

    private static final String COLUMNS = """
            SELECT name, CASE relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' ELSE 'table' END,
                   attname, format_type(atttypid, atttypmod), CASE WHEN attnotnull THEN 'not null' END
            FROM ours JOIN pg_attribute ON attrelid = ours.oid WHERE attnum > 0 AND NOT attisdropped ORDER BY attnum
            """;

    private static final String KEYS = """
            SELECT name, CASE WHEN indisprimary THEN 'primary key' WHEN indisexclusion THEN 'exclusion ' || relname
                              WHEN indisunique THEN 'unique ' || relname ELSE 'index ' || relname END
                   || ' (' || %s || ')' || CASE WHEN indpred IS NULL THEN '' ELSE ', of some rows' END, NOT indisprimary
            FROM ours JOIN pg_index ON indrelid = ours.oid JOIN pg_class c ON c.oid = indexrelid
            UNION ALL
            SELECT name, 'foreign key (' || %s || ') references ' || confrelid::regclass || ' (' || %s || ')', true
            FROM ours JOIN pg_constraint ON conrelid = ours.oid WHERE contype = 'f' ORDER BY 3, 2
            """.formatted(
                    names("indrelid", "(indkey::int2[])[0:indnkeyatts - 1]"),
                    names("conrelid", "conkey"),
                    names("confrelid", "confkey"));

    private PostgresOutlines() {}

    static List<TableOutline> read(Connection connection, OwnedSchemas owned) throws SQLException {
        String ours = OURS.formatted(owned.shownName(), AddedNames.notOurs("relname"), owned.oids());
        return TableOutline.read(connection, ours + COLUMNS, ours + KEYS);
    }

    private static String names(String table, String numbers) {
        return "(SELECT string_agg(coalesce(attname::text, 'an expression'), ', ' ORDER BY place) FROM unnest("
                + numbers + ") WITH ORDINALITY k(number, place) LEFT JOIN pg_attribute ON (attrelid, attnum) = ("
                + table + ", number))";
    }
}
