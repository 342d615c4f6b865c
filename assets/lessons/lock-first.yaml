title: Can Ana keep 12A while she buys it?
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12A]}
values:
  Ana's tickets: SELECT count(*) FROM tickets WHERE fan = 'Ana'
variants:
  no-lock:
    label: Plain SELECT
    script: just-look
    intro: Ana and Ben both want 12A. Each looks first, and buys if it is free.
    order:
      - Ana
      - ask: Ana has seen 12A free. What will Ben see?
        choices: {It is free: {tickets: 2}, It is sold: {tickets: 1}}
        reveal: 1
      - Ben
      - Ana
      - Ana
      - Ben
      - Ben
    closing: A plain SELECT keeps nobody out, so it fails you whenever a write depends on what it read.
    expect: {tickets: 2, oversold: 1, waits: 0}
  for-update:
    label: FOR UPDATE
    script: lock-then-buy
    intro: Ana and Ben both want 12A. This time the read ends in FOR UPDATE.
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ben asked while 12A was still free. What will he be told?
        choices: {It is free: {tickets: 2}, It is sold: {tickets: 1, errors: 0}, An error: {errors: {min: 1}}}
        reveal: 1
      - Ana
    closing: Lock first when clashes are common and the work under the lock is short.
    expect: {tickets: 1, oversold: 0, waits: 1, retries: 0, Ana's tickets: 1}
  rolled-back:
    label: FOR UPDATE, Ana backs out
    script: lock-then-buy
    intro: The same lock, but Ana will change her mind before she commits.
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ana has marked 12A sold, and now rolls back. What will Ben be told?
        choices:
          It is free: {tickets: 1, Ana's tickets: 0}
          It is sold: {tickets: 0, errors: 0}
          An error: {errors: {min: 1}}
        reveal: 1
      - {leave: Ana}
    closing: Waiting is worth it when the first buyer may back out, since the next in line gets the seat.
    expect: {tickets: 1, oversold: 0, waits: 1, retries: 0, Ana's tickets: 0}
scripts:
  just-look: |
    -- say: {fan} reads {seat} without a lock and finds it {state}
    -- say none: {fan} finds {seat} sold
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} marks {seat} sold without looking again
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  lock-then-buy: |
    -- say: {fan} locks {seat} and finds it {state}
    -- say none: {fan} wakes to find {seat} sold
    -- say blocked: {fan} asks for the same lock and must wait for {blocker}
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} marks {seat} sold, which nobody else can see yet
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket, which ends the lock
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
