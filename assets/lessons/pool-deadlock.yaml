title: Different seats. What could go wrong?
pool: 2
setup: |
  CREATE TABLE prices (seat text PRIMARY KEY, price integer NOT NULL);
  INSERT INTO prices SELECT id, 40 FROM seats;
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12F]}
variants:
  second-connection:
    label: A second connection
    script: borrow-another
    intro: The pool has two connections. In the middle of a sale, a helper borrows its own to look up the price.
    order:
      - Ana
      - Ben
      - ask: Both connections are in use, and each fan needs another for a price. Who finishes first?
        choices: {One of them: {tickets: {min: 1}}, Neither finishes: {stalled: 2}}
        reveal: 2
      - Ana
      - Ben
    closing: Every connection belongs to a fan who wants another. The server cannot see this deadlock.
    expect: {tickets: 0, stalled: 2, waits: 0, deadlocks: 0, errors: 0}
  same-connection:
    label: Use the same connection
    script: use-the-same
    intro: The pool still has two connections, but the helper now uses the one that its caller has.
    order:
      - Ana
      - Ben
      - ask: The pool is empty again. Can either fan get a price?
        choices: {"Yes": {tickets: {min: 1}}, "No": {stalled: 2}}
        reveal: 1
      - Ana
      - Ben
    closing: Pass the transaction's connection down, so that nobody asks the pool while keeping one.
    expect: {tickets: 2, oversold: 0, waits: 0, errors: 0}
  spare-connection:
    label: One spare connection
    pool: 3
    script: borrow-another
    intro: The helper borrows its own connection again, but the pool now has three for the two fans.
    order:
      - Ana
      - Ben
      - ask: Both need a second connection, and one is left. Is that enough?
        choices: {"Yes": {tickets: 2}, "No": {stalled: {min: 1}}}
        reveal: 2
      - Ana
      - Ben
    closing: A spare connection is a cure only if you also cap how many sales can run at once.
    expect: {tickets: 2, oversold: 0, waits: 0, errors: 0}
scripts:
  borrow-another: |
    -- say: {fan} takes a connection, begins and finds {seat} {state}
    BEGIN \; SELECT state FROM seats WHERE id = :seat;
    \on helper
    -- say: {fan} borrows the spare connection just long enough to get a price
    SELECT price FROM prices WHERE seat = :seat;
    \release helper
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} commits a ticket and returns the connection
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  use-the-same: |
    -- say: {fan} takes a connection, begins and finds {seat} {state}
    BEGIN \; SELECT state FROM seats WHERE id = :seat;
    -- say: {fan} reads a price of {price} on the same connection
    SELECT price FROM prices WHERE seat = :seat;
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} commits a ticket and returns the connection
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
