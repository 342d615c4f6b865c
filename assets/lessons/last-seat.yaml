title: One seat left, two fans. Who gets it?
stock: 1
show: [events]
fans:
  - {name: Ana}
  - {name: Ben}
intro: The counter says one seat is left, and Ana and Ben both want it.
values:
  seats left: SELECT seats_left FROM events
variants:
  read-then-write:
    label: Read, then write
    script: read-then-write-counter
    order:
      - Ana
      - Ben
      - ask: Both saw 1 seat left. How many tickets will there be?
        choices: {None: {tickets: 0}, One: {tickets: 1}, Two: {tickets: 2}}
        reveal: 2
      - Ana
      - Ben
    closing: Ben read between Ana's read and her write. Any such gap can sell a seat twice.
    expect: {tickets: 2, oversold: 1, seats left: 0, waits: 0}
  row-lock:
    label: Row lock
    script: lock-counter
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ben is waiting to read a row with a seat left. What will he see?
        choices: {1 seat left: {tickets: 2}, No row: {tickets: 1}}
        reveal: 1
      - Ana
    closing: Lock the row when clashes are common and the transaction is short.
    expect: {tickets: 1, oversold: 0, seats left: 0, waits: 1, retries: 0}
  version-check:
    label: Version check
    script: check-counter
    order:
      - Ana
      - Ben
      - Ana
      - Ana
      - ask: Ben is about to buy that seat too. What stops him?
        choices: {Nothing: {tickets: 2}, A lock: {waits: {min: 1}}, The version: {tickets: 1, retries: 1}}
        reveal: 1
      - Ben
      - Ben
    closing: Check a version when clashes are rare and a retry is cheap.
    expect: {tickets: 1, oversold: 0, seats left: 0, waits: 0, retries: 1}
  conditional-update:
    label: Conditional update
    script: take-from-counter
    order:
      - Ana
      - Ben
      - ask: Both have sent the same UPDATE. How many rows will Ben's change?
        choices: {None: {tickets: 1}, One: {tickets: 2}}
        reveal: 1
      - Ana
    closing: Use one conditional statement whenever the whole rule fits in its WHERE clause.
    expect: {tickets: 1, oversold: 0, seats left: 0, waits: 1, retries: 0}
scripts:
  read-then-write-counter: |
    -- say: {fan} reads the counter and sees {seats_left} seat left
    -- say none: {fan} sees no row with a seat left
    SELECT seats_left FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} buys a seat, having seen {seats_left} left
    UPDATE events SET seats_left = :seats_left - 1 WHERE id = 1 \;
    INSERT INTO tickets (fan) VALUES (:fan);
  lock-counter: |
    -- say: {fan} locks the counter and sees {seats_left} seat left
    -- say none: {fan} sees no row with a seat left
    -- say blocked: {fan} wants the same lock and must wait for {blocker}
    BEGIN \; SELECT seats_left FROM events WHERE id = 1 AND seats_left > 0 FOR UPDATE;
    \if-none give-up
    -- say: {fan} takes a seat off the counter, still under the lock
    UPDATE events SET seats_left = :seats_left - 1 WHERE id = 1;
    -- say: {fan} commits a ticket, which ends the lock
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
  check-counter: |
    -- say: {fan} sees {seats_left} seat left, at version {version}
    -- say none: {fan} sees no row with a seat left
    BEGIN \; SELECT seats_left, version FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} finds the counter still at version {version} and takes the seat
    -- say none: {fan} gets no seat, as version {version} is gone
    -- say blocked: {fan}'s write waits to see whether {blocker} commits
    UPDATE events SET seats_left = :seats_left - 1, version = version + 1
     WHERE id = 1 AND version = :version;
    \if-none retry
    -- say: {fan} commits a ticket and a new version
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
  take-from-counter: |
    -- say: {fan} takes the seat: one statement checks and subtracts
    -- say none: {fan} finds no seat left and changes {rows} rows
    -- say blocked: {fan}'s UPDATE waits to see whether {blocker} commits
    BEGIN \; UPDATE events SET seats_left = seats_left - 1 WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} commits a ticket
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
