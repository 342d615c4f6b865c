title: Does a transaction save the last seat?
stock: 1
show: [events]
script: in-a-transaction
fans:
  - {name: Ana}
  - {name: Ben}
order:
  - Ana
  - Ben
  - Ana
  - Ben
  - ask: Ana is about to commit. What becomes of Ben's write?
    choices:
      It goes through: {tickets: 2}
      It fails with an error: {errors: {min: 1}}
      It changes no row: {tickets: 1, errors: 0}
    reveal: 1
  - Ana
values:
  seats left: SELECT seats_left FROM events
variants:
  read-committed:
    label: Read committed
    isolation: read committed
    intro: One seat is left. Each fan now reads and writes inside a transaction, at the default level.
    closing: BEGIN makes the writes all or nothing. At this level it does not keep what you read true.
    expect: {tickets: 2, oversold: 1, seats left: 0, waits: 1, errors: 0}
  repeatable-read:
    label: Repeatable read
    isolation: repeatable read
    intro: The SQL is the same, but each transaction now works from one snapshot.
    closing: Choose repeatable read when rivals write the same row and your code can retry.
    expect: {tickets: 1, oversold: 0, seats left: 0, waits: 1, retries: 1, errors: {40001: 1}}
  serializable:
    label: Serializable
    isolation: serializable
    intro: The SQL is the same, but the result must now match some one-at-a-time order.
    closing: Choose serializable when a rule spans several rows and every transaction can retry.
    expect: {tickets: 1, oversold: 0, seats left: 0, waits: 1, retries: 1, errors: {40001: 1}}
scripts:
  in-a-transaction: |
    -- say: {fan} begins a transaction and sees {seats_left} seat left
    -- say none: {fan} begins afresh and finds nothing left
    BEGIN \; SELECT seats_left FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} takes a seat, having seen {seats_left} left
    -- say blocked: {fan} tries to take the same seat and must wait for {blocker}
    -- say 40001: {fan} gets error {code}, as the counter has changed
    UPDATE events SET seats_left = :seats_left - 1 WHERE id = 1;
    -- say: {fan} commits a ticket
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
