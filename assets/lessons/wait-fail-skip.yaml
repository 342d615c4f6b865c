title: 12A is locked. What should Ben do?
rules:
  a fan gets the seat they asked for: SELECT 1 FROM tickets WHERE seat <> '12A'
values:
  Ben's tickets: SELECT count(*) FROM tickets WHERE fan = 'Ben'
  tickets for 12B: SELECT count(*) FROM tickets WHERE seat = '12B'
script: wait
variants:
  wait:
    label: Wait
    fans:
      - {name: Ana, wants: [12A]}
      - {name: Ben, wants: [12A]}
    intro: Ana and Ben both want 12A, and Ana is first. Ben uses a plain FOR UPDATE.
    order:
      - Ana
      - Ben
      - ask: Ben is waiting for the lock. What will he get for it?
        choices: {12A: {Ben's tickets: 1}, Nothing: {Ben's tickets: 0}}
        reveal: 2
      - Ana
      - Ana
    closing: A plain wait has no limit, so it hurts when whoever has the lock is slow.
    expect: {tickets: 1, Ben's tickets: 0, waits: 1, errors: 0, violations: 0}
  lock-timeout:
    label: lock_timeout
    fans:
      - {name: Ana, wants: [12A]}
      - {name: Ben, wants: [12A], script: wait-a-while}
    intro: Ana and Ben both want 12A, and Ana is first. Ben sets a lock_timeout before he asks.
    order:
      - Ana
      - Ben
      - Ben
      - ask: Ana is in no hurry. How does Ben's wait end?
        choices: {With the lock: {errors: 0}, With an error: {errors: {55P03: 1}}}
        reveal: 1
      - {wait: Ben}
      - Ana
      - Ana
    closing: Set a lock_timeout when a short wait is fine and a long one is not.
    expect: {tickets: 1, Ben's tickets: 0, waits: 1, errors: {55P03: 1}, violations: 0}
  nowait:
    label: NOWAIT
    fans:
      - {name: Ana, wants: [12A]}
      - {name: Ben, wants: [12A], script: do-not-wait}
    intro: Ana and Ben both want 12A, and Ana is first. Ben adds NOWAIT.
    order:
      - Ana
      - ask: 12A is locked, but not yet sold. What will Ben be told?
        choices:
          It is free: {Ben's tickets: 1}
          It is sold: {Ben's tickets: 0, errors: 0}
          An error: {errors: {55P03: 1}}
        reveal: 1
      - Ben
      - Ana
      - Ana
    closing: Choose NOWAIT when a quick no serves the fan better than a queue.
    expect: {tickets: 1, Ben's tickets: 0, waits: 0, errors: {55P03: 1}, violations: 0}
  skip-locked:
    label: SKIP LOCKED
    fans:
      - {name: Ana, wants: [12A]}
      - {name: Ben, wants: [12A], script: skip}
    intro: Ana and Ben both want 12A, and Ana is first. Ben's query takes the first free seat, with SKIP LOCKED.
    order:
      - Ana
      - ask: 12A is the first free seat, but it is locked. What does Ben get?
        choices: {12A: {oversold: 1}, 12B: {tickets for 12B: 1}, Nothing: {Ben's tickets: 0}}
        reveal: 1
      - Ben
      - Ana
      - Ana
      - Ben
      - Ben
    closing: Choose SKIP LOCKED only when any free seat will do.
    expect:
      tickets: 2
      oversold: 0
      Ben's tickets: 1
      tickets for 12B: 1
      waits: 0
      errors: 0
      violations: {a fan gets the seat they asked for: 1}
scripts:
  wait: |
    -- say: {fan} locks {seat} and finds it {state}
    -- say none: {fan} wakes only to find {seat} sold
    -- say blocked: {fan} waits for {blocker}, for as long as it takes
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} marks {seat} sold, still under the lock
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  wait-a-while: |
    -- say: {fan} will wait at most {lock_timeout} for any lock
    BEGIN \; SET LOCAL lock_timeout = '2s' \; SHOW lock_timeout;
    -- say: {fan} locks {seat} in time and finds it {state}
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} waits for {blocker}, and the {lock_timeout} timer starts
    -- say 55P03: the server ends {fan}'s wait after {lock_timeout}, with error {code}
    SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} marks {seat} sold, still under the lock
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  do-not-wait: |
    -- say: {fan} locks {seat} and finds it {state}
    -- say none: {fan} finds {seat} sold
    -- say 55P03: {fan} will not wait for {seat}, and gets error {code} at once
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE NOWAIT;
    \if-none give-up
    -- say: {fan} marks {seat} sold, still under the lock
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  skip: |
    -- say: {fan} wanted {wanted} and is handed {seat}, with no wait and no error
    -- say none: {fan} finds no seat that is both free and unlocked
    BEGIN \; SELECT id AS seat FROM seats WHERE state = 'free' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
    \if-none give-up
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}, having asked for {wanted}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
