title: Whose lock is it, behind PgBouncer?
pgbouncer: true
pool: 2
setup: |
  CREATE TABLE takings (day text PRIMARY KEY, owed integer NOT NULL);
  CREATE TABLE payouts (paid_by text PRIMARY KEY, amount integer NOT NULL);
  INSERT INTO takings VALUES ('Friday', 900);
show: [takings, payouts]
rules:
  the band is paid only once: SELECT 1 FROM payouts HAVING count(*) > 1
values:
  paid out: SELECT coalesce(sum(amount), 0) FROM payouts
  advisory locks left: |
    SELECT count(*) FROM pg_locks
     WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
variants:
  held-by-two:
    label: Session lock, held by two
    fans: [{name: Nightly}, {name: Manual}]
    script: session-lock
    intro: Two runs of a job each keep a connection to PgBouncer, which lends them a server connection for one transaction at a time.
    order:
      - Nightly
      - ask: Nightly has the session lock. Can Manual get it too?
        choices: {"Yes": {paid out: 1800}, "No": {paid out: 900}}
        reveal: 1
      - Manual
      - Nightly
      - Manual
      - Nightly
      - Manual
    closing: A session lock belongs to the server connection, and so to every client that PgBouncer lends it to.
    expect: {paid out: 1800, violations: 1, waits: 0}
  stranded:
    label: Session lock, stranded
    fans: [{name: Nightly, script: session-lock}, {name: Report, script: report}]
    intro: Nightly locks, pays and unlocks on its one connection to PgBouncer. A report is about to start.
    order:
      - Nightly
      - Nightly
      - Nightly
      - Report
      - ask: The report has been lent the server connection that took the lock. Will Nightly's unlock free it?
        choices: {"Yes": {advisory locks left: 0}, "No": {advisory locks left: 1}}
        reveal: 1
      - Nightly
      - Report
    closing: The unlock reached another server connection, so the lock stays until PgBouncer closes the first.
    expect: {paid out: 900, advisory locks left: 1, errors: 0}
  transaction-lock:
    label: Transaction lock
    fans: [{name: Nightly}, {name: Manual}]
    script: transaction-lock
    intro: Each run now takes the lock inside a transaction, for which it keeps its server connection.
    order:
      - Nightly
      - ask: Nightly has the lock. Can Manual get it too?
        choices: {"Yes": {paid out: 1800}, "No": {paid out: 900}}
        reveal: 1
      - Manual
    closing: Behind a pooler in transaction mode, use only locks that end with the transaction.
    expect: {paid out: 900, advisory locks left: 0, violations: 0}
scripts:
  session-lock: |
    \on own
    -- say: {fan} asks for the session lock and gets it
    -- say none: {fan} is refused the session lock
    SELECT 1 WHERE pg_try_advisory_lock(1);
    \if-none give-up
    -- say: {fan} reads that {owed} is owed
    SELECT owed FROM takings;
    -- say: {fan} pays the band {owed} and commits
    BEGIN \; UPDATE takings SET owed = 0 \; INSERT INTO payouts VALUES (:fan, :owed) \; COMMIT;
    -- say: {fan} asks to unlock, and the server answers {unlocked}
    SELECT pg_advisory_unlock(1)::text AS unlocked;
  transaction-lock: |
    \on own
    -- say: {fan} begins a transaction and gets its lock
    -- say none: {fan} begins a transaction and is refused the lock
    BEGIN \; SELECT 1 WHERE pg_try_advisory_xact_lock(1);
    \if-none give-up
    -- say: {fan} reads that {owed} is owed
    -- say none: {fan} finds nothing left to pay
    SELECT owed FROM takings WHERE owed > 0;
    \if-none give-up
    -- say: {fan} pays the band {owed} and commits, which ends the lock
    UPDATE takings SET owed = 0 \; INSERT INTO payouts VALUES (:fan, :owed) \; COMMIT;
  report: |
    -- say: {fan} begins a transaction, and is lent a server connection
    BEGIN \; SELECT count(*) FROM payouts;
    -- say: {fan} commits, and gives the server connection back
    COMMIT;
