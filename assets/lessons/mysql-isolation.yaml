title: Does repeatable read mean the same on MySQL?
engine: mysql
stock: 1
script: read-then-write-counter
fans: [{name: Ana}, {name: Ben}]
order:
  - Ana
  - Ben
  - ask: Both have read that one seat is left. How many tickets will there be?
    choices: {None: {tickets: 0}, One: {tickets: 1}, Two: {tickets: 2}}
    reveal: 2
  - Ana
  - Ben
variants:
  read-committed:
    label: Read committed
    intro: Ana and Ben each read the counter and then write it, inside a transaction, on MySQL.
    closing: Read committed lets the second write through, as it does on PostgreSQL.
    expect: {tickets: 2, oversold: 1}
  repeatable-read:
    label: Repeatable read
    isolation: repeatable read
    intro: The same steps at repeatable read, which is MySQL's default. PostgreSQL would refuse the second write.
    closing: On MySQL a snapshot covers reads and not writes, so repeatable read does not stop a lost update.
    expect: {tickets: 2, oversold: 1, errors: 0}
  serializable:
    label: Serializable
    isolation: serializable
    intro: At serializable, MySQL turns every read in a transaction into a share lock.
    closing: Serializable is correct here by way of a deadlock, so it needs a retry loop.
    expect: {tickets: 1, oversold: 0, errors: {1213: 1}}
  named-lock:
    label: GET_LOCK
    script: named-lock
    fans: [{name: Ana}, {name: Ben}]
    intro: Ana takes a named lock inside a transaction, and then rolls that transaction back.
    order:
      - Ana
      - Ana
      - ask: Ana has rolled back. Can Ben take the named lock now?
        choices: {"Yes": {effects: {refusal: 0}}, "No": {effects: {refusal: 1}}}
        reveal: 1
      - Ben
    closing: GET_LOCK belongs to the session and not the transaction. Release it yourself, on the same connection.
    expect: {effects: {refusal: 1}}
scripts:
  read-then-write-counter: |
    -- say: {fan} begins, and sees {seats_left} seat left
    -- say none: {fan} begins, and finds nothing left
    BEGIN \; SELECT seats_left FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} buys a seat, having seen {seats_left} left
    -- say blocked: {fan} waits for {blocker}'s share lock
    -- say 1213: {fan} is aborted ({code})
    UPDATE events SET seats_left = :seats_left - 1 WHERE id = 1 \; INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
  named-lock: |
    \on own
    -- say: {fan} begins, and gets the named lock
    -- say none: {fan} asks for the named lock, and is refused
    BEGIN \; SELECT 1 FROM events WHERE id = 1 AND GET_LOCK(concat(database(), ':sale'), 0) = 1;
    \if-none goto refused
    -- say: {fan} rolls back
    ROLLBACK;
    -- say: {fan} releases the named lock, which was still there
    SELECT RELEASE_LOCK(concat(database(), ':sale')) AS released;
    \goto end
    \label refused
    \effect refusal
    -- say: {fan} rolls back and leaves
    ROLLBACK;
    \label end
