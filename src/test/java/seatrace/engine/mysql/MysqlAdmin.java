package seatrace.engine.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import seatrace.engine.Server;

/** Lets a test read the private server's lock views with queries of its own. */
public final class MysqlAdmin {
    private MysqlAdmin() {}

    public static Connection connect(Server server) throws SQLException {
        return ((MysqlServer) server).owner.connect("");
    }

    /** For {@code --db}, so that the private server can stand for a user's own. */
    public static String url(Server server, String database) {
        Mysqld process = ((MysqlServer) server).process;
        return "jdbc:mysql://127.0.0.1:" + process.port + "/" + database
                + "?allowPublicKeyRetrieval=true&user=root&password=" + process.adminPassword;
    }
}
