import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Books the seat in SEAT for the fan in FAN. It exits with 0 if it got the seat, and with 1 if that was taken. */
public class Book {
    public static void main(String[] args) throws SQLException {
        boolean fixed = args.length > 0 && args[0].equals("--fixed");
        String seat = System.getenv().getOrDefault("SEAT", "12A");
        String fan = System.getenv().getOrDefault("FAN", "Me");
        boolean booked;
        try (Connection db = DriverManager.getConnection(System.getenv("JDBC_URL"))) {
            db.setAutoCommit(false);
            booked = fixed ? takeIfFree(db, seat, fan) : checkThenTake(db, seat, fan);
            if (booked) {
                run(db, "INSERT INTO tickets (fan, seat) VALUES (?, ?)", fan, seat);
            }
            db.commit();
        }
        System.out.println(booked ? seat + " is yours." : seat + " is taken.");
        System.exit(booked ? 0 : 1);
    }

    /** The bug: somebody else can take the seat between the check and the update. */
    static boolean checkThenTake(Connection db, String seat, String fan) throws SQLException {
        try (PreparedStatement check = db.prepareStatement("SELECT state FROM seats WHERE id = ? AND state = 'free'")) {
            check.setString(1, seat);
            if (!check.executeQuery().next()) {
                return false;
            }
        }
        run(db, "UPDATE seats SET state = 'sold', fan = ? WHERE id = ?", fan, seat);
        return true;
    }

    /** The fix: the check is part of the update, and the count of changed rows says who won. */
    static boolean takeIfFree(Connection db, String seat, String fan) throws SQLException {
        return run(db, "UPDATE seats SET state = 'sold', fan = ? WHERE id = ? AND state = 'free'", fan, seat) == 1;
    }

    static int run(Connection db, String sql, String fan, String seat) throws SQLException {
        try (PreparedStatement statement = db.prepareStatement(sql)) {
            statement.setString(1, fan);
            statement.setString(2, seat);
            return statement.executeUpdate();
        }
    }
}
