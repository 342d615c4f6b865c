title: What keeps a job from running twice?
setup: |
  CREATE TABLE takings (day text PRIMARY KEY, owed integer NOT NULL);
  CREATE TABLE payouts (paid_by text PRIMARY KEY, amount integer NOT NULL);
  INSERT INTO takings VALUES ('Friday', 900);
show: [takings, payouts]
fans:
  - {name: Nightly}
  - {name: Manual}
script: settle-alone
rules:
  the band is paid only once: SELECT 1 FROM payouts HAVING count(*) > 1
values:
  paid out: SELECT coalesce(sum(amount), 0) FROM payouts
  advisory locks left: |
    SELECT count(*) FROM pg_locks
     WHERE locktype = 'advisory' AND granted AND classid = hashtext(current_schema())::oid
variants:
  no-lock:
    label: No lock
    script: settle
    intro: A nightly job pays the band its takings. Tonight somebody also starts it by hand.
    order:
      - Nightly
      - Manual
      - ask: Two runs are under way. How much will the band be paid?
        choices: {Nothing: {paid out: 0}, "900": {paid out: 900}, "1,800": {paid out: 1800}}
        reveal: 2
      - Nightly
      - Manual
    closing: That can happen to any job that a timer, a retry or a second server can start twice.
    expect: {paid out: 1800, violations: {the band is paid only once: 1}}
  try-lock:
    label: Try an advisory lock
    intro: Each settlement run now tries for an advisory lock, which is only a number that both agree on.
    order:
      - Nightly
      - Nightly
      - Nightly
      - Manual
      - ask: Nightly has the lock. Will Manual wait for it?
        choices: {"Yes": {waits: {min: 1}}, "No": {waits: 0}}
        reveal: 1
      - {finish: Manual}
    closing: Try an advisory lock when one run is enough and a second should just leave.
    expect: {paid out: 900, advisory locks left: 0, waits: 0, violations: 0}
  session-scope:
    label: Rollback, session lock
    fans:
      - {name: Nightly, script: fail-with-session-lock}
      - {name: Manual}
    intro: Nightly takes the lock for its whole session, and then its run goes wrong.
    order:
      - Nightly
      - Manual
      - Nightly
      - ask: Nightly has rolled back. Is the lock free for Manual?
        choices: {"Yes": {paid out: 900}, "No": {paid out: 0}}
        reveal: 1
      - Manual
    closing: A session lock outlives a rollback, so any path that skips the unlock leaves it in the pool.
    expect: {paid out: 0, advisory locks left: 1, waits: 0, violations: 0}
  transaction-scope:
    label: Rollback, transaction lock
    fans:
      - {name: Nightly, script: fail-with-transaction-lock}
      - {name: Manual}
    intro: Nightly takes the lock for one transaction, and then its run goes wrong.
    order:
      - Nightly
      - Manual
      - Nightly
      - ask: Nightly has rolled back. Is the lock free for Manual?
        choices: {"Yes": {paid out: 900}, "No": {paid out: 0}}
        reveal: 1
      - Manual
    closing: Choose the transaction's scope whenever the job fits in one transaction.
    expect: {paid out: 900, advisory locks left: 0, waits: 0, violations: 0}
  wrong-connection:
    label: Unlock through the pool
    fans:
      - {name: Nightly, script: unlock-elsewhere}
      - {name: Manual}
    intro: Nightly takes a session lock and remembers to unlock, but the pool hands it another connection.
    order:
      - Nightly
      - Nightly
      - Nightly
      - Manual
      - ask: Nightly is about to unlock. Will Manual then get the lock?
        choices: {"Yes": {advisory locks left: 0}, "No": {advisory locks left: {min: 1}}}
        reveal: 2
      - Nightly
      - Manual
    closing: A session lock belongs to a connection, so it leaks when each statement borrows one from a pool.
    expect: {paid out: 900, advisory locks left: 1, errors: 0, violations: 0}
  same-connection:
    label: Keep one connection
    fans:
      - {name: Nightly, script: unlock-here}
      - {name: Manual}
    intro: Nightly takes a session lock, and keeps that one connection until it has unlocked.
    order:
      - Nightly
      - Nightly
      - Nightly
      - Manual
      - ask: Nightly is about to unlock. Will Manual then get the lock?
        choices: {"Yes": {advisory locks left: 0}, "No": {advisory locks left: {min: 1}}}
        reveal: 2
      - Nightly
      - Manual
    closing: Choose a session lock for a job of many transactions, and keep its connection to the end.
    expect: {paid out: 900, advisory locks left: 0, errors: 0, violations: 0}
scripts:
  settle: |
    -- say: {fan} starts a run and reads that {owed} is owed
    -- say none: {fan} finds nothing owed
    BEGIN \; SELECT owed FROM takings WHERE owed > 0;
    \if-none give-up
    -- say: {fan} pays the band {owed} and commits
    UPDATE takings SET owed = 0 \; INSERT INTO payouts VALUES (:fan, :owed) \; COMMIT;
  settle-alone: |
    -- say: {fan} starts a run on a connection of its own
    BEGIN;
    -- say: {fan} asks for the lock and gets it
    -- say none: {fan} is refused the lock at once
    SELECT 1 WHERE pg_try_advisory_xact_lock(hashtext(current_schema()), 1);
    \if-none give-up
    -- say: {fan} reads that {owed} is owed
    -- say none: {fan} finds nothing left to pay
    SELECT owed FROM takings WHERE owed > 0;
    \if-none give-up
    -- say: {fan} pays the band {owed} and commits, which ends the lock
    UPDATE takings SET owed = 0 \; INSERT INTO payouts VALUES (:fan, :owed) \; COMMIT;
  fail-with-session-lock: |
    -- say: {fan} begins, and takes the lock for its session
    BEGIN \; SELECT pg_advisory_lock(hashtext(current_schema()), 1);
    -- say: {fan} rolls back, and its connection returns to the pool
    ROLLBACK;
  fail-with-transaction-lock: |
    -- say: {fan} begins, and takes the lock for this transaction
    BEGIN \; SELECT pg_advisory_xact_lock(hashtext(current_schema()), 1);
    -- say: {fan} rolls back, and its connection returns to the pool
    ROLLBACK;
  unlock-elsewhere: |
    \on first
    -- say: {fan} takes the session lock on one pooled connection
    SELECT pg_advisory_lock(hashtext(current_schema()), 1);
    -- say: {fan} reads that {owed} is owed
    -- say none: {fan} finds nothing left to pay
    SELECT owed FROM takings WHERE owed > 0;
    \if-none goto unlock
    -- say: {fan} pays the band {owed} and commits
    BEGIN \; UPDATE takings SET owed = 0 \; INSERT INTO payouts VALUES (:fan, :owed) \; COMMIT;
    \label unlock
    \on second
    -- say: {fan} unlocks on another connection. The server answers {unlocked}, with no error
    SELECT pg_advisory_unlock(hashtext(current_schema()), 1)::text AS unlocked;
  unlock-here: |
    \on first
    -- say: {fan} takes the session lock and keeps the connection
    SELECT pg_advisory_lock(hashtext(current_schema()), 1);
    -- say: {fan} reads that {owed} is owed
    -- say none: {fan} finds nothing left to pay
    SELECT owed FROM takings WHERE owed > 0;
    \if-none goto unlock
    -- say: {fan} pays the band {owed} and commits
    BEGIN \; UPDATE takings SET owed = 0 \; INSERT INTO payouts VALUES (:fan, :owed) \; COMMIT;
    \label unlock
    -- say: {fan} unlocks on the same connection. The server answers {unlocked}
    SELECT pg_advisory_unlock(hashtext(current_schema()), 1)::text AS unlocked;
