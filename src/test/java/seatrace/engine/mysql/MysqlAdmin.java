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
}
