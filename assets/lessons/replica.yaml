title: Is it safe to check the seat on a replica?
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
order:
  - {pause: replica}
  - {finish: Ana}
  - ask: 12A is sold, and the replica has not heard. What will Ben find there?
    choices: {It is free: {tickets: 2}, It is sold: {tickets: 1}}
    reveal: 1
  - {finish: Ben}
  - {resume: replica}
variants:
  stale-read:
    label: A plain read
    script: read-there
    intro: To spare the primary, each fan checks the seat on a replica, and then writes to the primary.
    closing: A replica shows the past. Use it to browse, and decide a sale on the primary.
    expect: {tickets: 2, oversold: 1}
  postgres-lock:
    label: FOR UPDATE, on PostgreSQL
    engine: postgres
    script: lock-there
    order:
      - ask: Ana will send FOR UPDATE to a PostgreSQL standby. What comes back?
        choices: {The row: {errors: 0}, An error: {errors: {min: 1}}}
        reveal: 1
    intro: The check on the replica now takes a row lock, which is said to fail silently there.
    closing: A PostgreSQL standby refuses every row lock. A read-only MySQL replica refuses FOR UPDATE, but grants FOR SHARE.
    expect: {tickets: 0, errors: {25006: 2}}
  mysql-lock:
    label: FOR UPDATE, on a writable MySQL replica
    engine: mysql
    script: lock-there
    intro: The same code, on a MySQL replica that nobody set to read-only.
    closing: A writable replica grants a lock on its own copy, which the primary never hears of. Set super_read_only.
    expect: {tickets: 2, oversold: 1, errors: 0}
scripts:
  read-there: |
    \on replica
    -- say: {fan} reads {seat} on the replica, and finds it free
    -- say none: {fan} reads {seat} on the replica, and finds it sold
    SELECT state FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    \release replica
    -- say: {fan} buys {seat} on the primary
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
  lock-there: |
    \on replica
    -- say: {fan} locks {seat} on the replica, and finds it free
    -- say none: {fan} finds {seat} sold on the replica
    -- say 25006: {fan} is refused the lock, as the standby is read-only ({code})
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    \on pool
    -- say: {fan} buys {seat} on the primary
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
    \release replica
