package seatrace.engine.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import seatrace.engine.Sql;
import seatrace.sql.Dialect;
import seatrace.sql.SqlToken;

/**
 * A trigger, procedure or function of the race's database, as the server would create it again.
 *
 * @param head its CREATE statement up to the body
 * @param body empty for a procedure or a function that has no BEGIN
 */
record MysqlRoutine(String kind, String name, String sqlMode, String head, String body) {
    // Made again in this order, a table's triggers also fire in the order that they had.
    private static final String TRIGGERS =
            "SELECT 'TRIGGER', trigger_name FROM information_schema.triggers WHERE trigger_schema = database() ORDER BY action_order";

    private static final String ROUTINES =
            "SELECT routine_type, routine_name FROM information_schema.routines WHERE routine_schema = database() ORDER BY 2, 1";

    static List<MysqlRoutine> triggers(Connection connection) throws SQLException {
        return read(connection, TRIGGERS);
    }

    static List<MysqlRoutine> proceduresAndFunctions(Connection connection) throws SQLException {
        return read(connection, ROUTINES);
    }

    private static List<MysqlRoutine> read(Connection connection, String list) throws SQLException {
        List<MysqlRoutine> all = new ArrayList<>();
        for (List<String> row : Sql.rows(connection, list)) {
            List<String> shown = Sql.rows(
                            connection, "SHOW CREATE " + row.get(0) + " " + MysqlCatalog.quoted(row.get(1)))
                    .get(0);
            String create = shown.get(2);
            List<SqlToken> tokens = SqlToken.split(create, Dialect.MYSQL);
            int first = row.get(0).equals("TRIGGER") ? afterForEachRow(tokens) : firstOfBlock(tokens);
            int last = tokens.size() - (tokens.get(tokens.size() - 1).is(";") ? 2 : 1);
            int start = first <= last ? tokens.get(first).start() : create.length();
            all.add(new MysqlRoutine(
                    row.get(0),
                    row.get(1),
                    shown.get(1),
                    create.substring(0, start),
                    first <= last ? create.substring(start, tokens.get(last).end()) : ""));
        }
        return all;
    }

    private static int afterForEachRow(List<SqlToken> tokens) {
        int i = 1;
        while (!(tokens.get(i - 1).is("each") && tokens.get(i).is("row"))) {
            i++;
        }
        return i + 1;
    }

    /** A BEGIN that follows a semicolon or THEN is inside some other statement. */
    private static int firstOfBlock(List<SqlToken> tokens) {
        for (int i = 2;
                i < tokens.size() && !tokens.get(i).is(";") && !tokens.get(i).is("then");
                i++) {
            if (tokens.get(i).is("begin")) {
                return tokens.get(i - 1).is(":") ? i - 2 : i;
            }
            if (tokens.get(i).type() == SqlToken.Type.VARIABLE
                    && tokens.get(i).text().equalsIgnoreCase("begin")) {
                return i - 1;
            }
        }
        return tokens.size();
    }

    void replace(Connection connection, String newBody) throws SQLException {
        String mode = Sql.column(connection, "SELECT @@sql_mode").get(0);
        Sql.execute(connection, "DROP " + kind + " " + MysqlCatalog.quoted(name));
        Sql.execute(connection, "SET sql_mode = '" + sqlMode + "'");
        Sql.execute(connection, head + newBody);
        Sql.execute(connection, "SET sql_mode = '" + mode + "'");
    }
}
