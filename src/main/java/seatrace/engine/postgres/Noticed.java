package seatrace.engine.postgres;

import java.util.List;
import org.postgresql.util.ServerErrorMessage;

/** A session that keeps what the server said beside the result of its last statement. */
public interface Noticed {
    /** The code of the messages in which our triggers tell of a fan's writes. */
    String REPORT_CODE = "SE001";

    List<ServerErrorMessage> notices();
}
