package seatrace.engine.mysql;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import seatrace.engine.PartReader;
import seatrace.engine.TableInfo;

/** MySQL's SQL for reading a table in part. */
final class MysqlParts extends PartReader {
    private static final Set<String> INEXACT = Set.of("float", "double", "bit");

    private final MysqlCatalog catalog;

    MysqlParts(Connection connection, MysqlCatalog catalog) {
        super(connection);
        this.catalog = catalog;
    }

    private MysqlColumn columnOf(TableInfo table, String column) {
        return requireNonNull(catalog.tables().get(table.name())).column(column).orElseThrow();
    }

    @Override
    protected String textOf(TableInfo table, String column) {
        return "coalesce(" + columnOf(table, column).text("t") + ", '')";
    }

    @Override
    protected String joined(List<String> texts) {
        return "(concat_ws(char(" + (int) SEPARATOR + " USING utf8mb4), " + String.join(", ", texts)
                + ") COLLATE utf8mb4_0900_bin)";
    }

    @Override
    protected String numberOf(TableInfo table, String column, String pattern) {
        return "CASE WHEN " + textOf(table, column) + " REGEXP " + pattern + " THEN t." + quoted(column) + " END";
    }

    @Override
    protected @Nullable String valueOf(TableInfo table, String column) {
        MysqlColumn found = columnOf(table, column);
        return INEXACT.contains(found.type()) ? null : found.fromText();
    }

    @Override
    protected String quoted(String column) {
        return MysqlCatalog.quoted(column);
    }

    @Override
    protected void bind(PreparedStatement query, int place, String text) throws SQLException {
        query.setString(place, text);
    }
}
