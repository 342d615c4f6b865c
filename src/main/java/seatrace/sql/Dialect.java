package seatrace.sql;

/** Whose rules a text is read by. Both servers are taken to have their default settings for quotes and backslashes. */
public enum Dialect {
    POSTGRES,
    MYSQL
}
