package seatrace.sql;

/** What a statement is for. The names are part of the recording format. */
public enum StatementKind {
    BEGIN,
    COMMIT,
    ROLLBACK,
    SAVEPOINT,
    RELEASE_SAVEPOINT,
    ROLLBACK_TO_SAVEPOINT,
    SET,
    READ,
    LOCKING_READ,
    ADVISORY_LOCK,
    ADVISORY_UNLOCK,
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    /** A query with a write inside it, as in {@code WITH taken AS (UPDATE …) SELECT …}. */
    WRITING_QUERY,
    LOCK_TABLE,
    UNLOCK_TABLES,
    /** CREATE, ALTER, DROP, TRUNCATE and the like. */
    DDL,
    OTHER;

    public boolean changesRows() {
        return this == INSERT || this == DELETE || this == MERGE || isUpdate();
    }

    /** What a race counts as a write. */
    public boolean isUpdate() {
        return this == UPDATE || this == WRITING_QUERY;
    }

    public boolean asksForLock() {
        return this == LOCKING_READ || this == ADVISORY_LOCK || this == LOCK_TABLE;
    }

    /** Whether it only opens, closes or sets up a transaction. */
    public boolean isFraming() {
        return this == BEGIN || this == SET || this == COMMIT;
    }

    /** Whether it only reads or writes rows, or steers a transaction. Anything else may change or lock a whole table. */
    public boolean isOrdinary() {
        return this != SET && this != LOCK_TABLE && this != UNLOCK_TABLES && this != DDL && this != OTHER;
    }
}
