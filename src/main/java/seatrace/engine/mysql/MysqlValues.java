package seatrace.engine.mysql;

import com.mysql.cj.MysqlType;
import com.mysql.cj.jdbc.result.ResultSetMetaData;
import com.mysql.cj.result.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import seatrace.engine.Value;

/** A prepared statement's results come in binary. This writes them as MySQL does for its own client. */
final class MysqlValues {
    static final Value NULL = new Value(null, false, null);

    private static final int FLOAT_DIGITS = 6;
    private static final int MOST_PLAIN_DIGITS = 15;
    private static final int DECIMALS_NOT_FIXED = 31;
    private static final int MOST_SECOND_DECIMALS = 6;

    private MysqlValues() {}

    static Value read(ResultSet result, int column) throws SQLException {
        Field field = result.getMetaData().unwrap(ResultSetMetaData.class).getFields()[column - 1];
        byte[] bytes = result.getBytes(column);
        if (bytes == null) {
            return NULL;
        }
        return switch (field.getMysqlTypeId()) {
            case MysqlType.FIELD_TYPE_TINY,
                    MysqlType.FIELD_TYPE_SHORT,
                    MysqlType.FIELD_TYPE_INT24,
                    MysqlType.FIELD_TYPE_LONG,
                    MysqlType.FIELD_TYPE_LONGLONG,
                    MysqlType.FIELD_TYPE_YEAR ->
                whole(result.getBigDecimal(column).toBigInteger());
            case MysqlType.FIELD_TYPE_BIT -> whole(new BigInteger(1, bytes));
            case MysqlType.FIELD_TYPE_DECIMAL, MysqlType.FIELD_TYPE_NEWDECIMAL -> {
                BigDecimal number = result.getBigDecimal(column);
                yield new Value(number.toPlainString(), true, number);
            }
            case MysqlType.FIELD_TYPE_FLOAT, MysqlType.FIELD_TYPE_DOUBLE -> {
                boolean single = field.getMysqlTypeId() == MysqlType.FIELD_TYPE_FLOAT;
                double number = single ? result.getFloat(column) : result.getDouble(column);
                yield new Value(floating(number, single, field.getDecimals()), true, number);
            }
            case MysqlType.FIELD_TYPE_DATETIME, MysqlType.FIELD_TYPE_TIMESTAMP ->
                dateTime(withDecimals(result.getString(column), field));
            case MysqlType.FIELD_TYPE_TIME -> text(withDecimals(time(bytes), field));
            default ->
                isBinary(field)
                        ? new Value("0x" + HexFormat.of().withUpperCase().formatHex(bytes), true, bytes)
                        : text(result.getString(column));
        };
    }

    private static boolean isBinary(Field field) {
        return switch (field.getMysqlType()) {
            case BINARY, VARBINARY, TINYBLOB, BLOB, MEDIUMBLOB, LONGBLOB, GEOMETRY -> true;
            default -> false;
        };
    }

    private static Value text(String text) {
        return new Value(text, false, text);
    }

    private static Value whole(BigInteger number) {
        Object bound = number.bitLength() < Long.SIZE ? (Object) number.longValue() : new BigDecimal(number);
        return new Value(number.toString(), true, bound);
    }

    /** The driver gets a negative time of more than a day wrong, so the protocol's bytes are read here. */
    private static String time(byte[] bytes) {
        if (bytes.length > 0 && bytes[0] > 1) {
            // A statement that the server cannot prepare is answered in text.
            return new String(bytes, StandardCharsets.US_ASCII);
        }
        ByteBuffer parts = ByteBuffer.wrap(Arrays.copyOf(bytes, 12)).order(ByteOrder.LITTLE_ENDIAN);
        String sign = parts.get() == 1 ? "-" : "";
        return String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d.%06d",
                sign,
                24 * parts.getInt() + parts.get(),
                parts.get(),
                parts.get(),
                parts.getInt());
    }

    private static String floating(double number, boolean single, int decimals) {
        BigDecimal exact = new BigDecimal(number);
        if (decimals > 0 && decimals < DECIMALS_NOT_FIXED) {
            return exact.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
        }
        int digits = single ? FLOAT_DIGITS : 1;
        while (!single && exact.round(new MathContext(digits)).doubleValue() != number) {
            digits++;
        }
        BigDecimal shortest =
                exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        int exponent = shortest.precision() - shortest.scale() - 1;
        return exponent >= -MOST_PLAIN_DIGITS && (exponent < MOST_PLAIN_DIGITS || shortest.scale() > 0)
                ? shortest.toPlainString()
                : shortest.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    /** The driver leaves out a fraction of zero. */
    private static String withDecimals(String time, Field field) {
        int decimals = field.getDecimals();
        if (decimals > MOST_SECOND_DECIMALS) {
            return time;
        }
        String padded = (time.contains(".") ? time : time + ".") + "0".repeat(decimals);
        return padded.substring(0, padded.indexOf('.') + (decimals == 0 ? 0 : 1 + decimals));
    }

    private static Value dateTime(String text) {
        try {
            return new Value(text, false, LocalDateTime.parse(text.replace(' ', 'T')));
        } catch (DateTimeParseException zeroDate) {
            return text(text);
        }
    }
}
