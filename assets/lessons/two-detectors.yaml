title: One deadlock, two servers. How long does it last?
script: as-clicked
fans:
  - {name: Ana, wants: [12A, 12B]}
  - {name: Ben, wants: [12B, 12A]}
rules:
  a fan gets both seats or neither: SELECT fan FROM tickets GROUP BY fan HAVING count(*) <> 2
figures: [time-to-error]
variants:
  postgres:
    label: PostgreSQL
    engine: postgres
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ben is about to wait for Ana too. How soon will the server notice?
        choices: {At once: {errors: {1213: 1}}, After a second: {errors: {40P01: 1}}}
        reveal: 2
      - Ben
    intro: Ana and Ben lock the same two seats from opposite ends, on PostgreSQL. Compare sets this beside MySQL.
    closing: PostgreSQL looks for a cycle only after a second of waiting, so ordinary waits cost it nothing.
    expect: {tickets: 2, deadlocks: 1, errors: {40P01: 1}, violations: 0}
  mysql:
    label: MySQL
    engine: mysql
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ben is about to wait for Ana too. How soon will the server notice?
        choices: {At once: {errors: {1213: 1}}, After a second: {errors: {40P01: 1}}}
        reveal: 1
      - Ben
    intro: The same two fans take the same steps, on MySQL.
    closing: MySQL looks at every wait, and breaks a cycle within milliseconds. Retry from BEGIN on either server.
    expect: {tickets: 2, deadlocks: 1, errors: {1213: 1}, violations: 0}
  detection-off:
    label: MySQL, detection off
    engine: mysql
    detector: off
    script: impatient
    fans:
      - {name: Ana, wants: [12A, 12B], vars: {patience: 1}}
      - {name: Ben, wants: [12B, 12A], vars: {patience: 50}}
    intro: This MySQL has its detector turned off. Ana will wait one second for a lock, and Ben the usual fifty.
    order:
      - Ana
      - Ben
      - Ana
      - Ben
      - ask: Each waits for the other, and the detector is off. What will end it?
        choices:
          The server aborts one as a deadlock: {errors: {1213: 1}}
          A lock timeout: {errors: {1205: 1}}
          Nothing: {stalled: 2}
        reveal: 1
    closing: With detection off a deadlock lasts until somebody's lock timeout, so make that timeout short.
    expect: {tickets: 2, deadlocks: 0, errors: {1205: 1}, violations: 0}
scripts:
  as-clicked: |
    -- say: {fan} begins by locking {seat}, and wants {seat2} next
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} starts over, and waits for {blocker} on {seat}
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} gets the lock on {seat2}
    -- say 40P01: {fan} is aborted after a second of waiting ({code})
    -- say 1213: {fan} is aborted at once ({code})
    SELECT state FROM seats WHERE id = :seat2 AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} buys {seat} and {seat2}, and commits
    UPDATE seats SET state = 'sold', fan = :fan WHERE id IN (:seat, :seat2)
    \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan) \; COMMIT;
  impatient: |
    -- say: {fan} begins by locking {seat}, and wants {seat2} next
    SET innodb_lock_wait_timeout = :patience \; BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} gets the lock on {seat2}
    -- say 1205: {fan} times out ({code}) and rolls back
    SELECT state FROM seats WHERE id = :seat2 AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} buys {seat} and {seat2}, and commits
    UPDATE seats SET state = 'sold', fan = :fan WHERE id IN (:seat, :seat2)
    \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan) \; COMMIT;
