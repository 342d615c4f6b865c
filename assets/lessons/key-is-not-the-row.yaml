title: Redis says the seat is taken. Is it?
clock: {start: "8:00", speed: 0}
setup: {postgres: "ALTER TABLE seats ADD CONSTRAINT card_accepted CHECK (fan <> 'Ana')", mysql: "ALTER TABLE seats ADD CONSTRAINT card_accepted CHECK (fan <> 'Ana')"}
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
order:
  - {finish: Ana}
  - ask: Ana's sale has failed. Can Ben buy 12A?
    choices: {"Yes": {tickets: 1}, "No": {tickets: 0}}
    reveal: 1
variants:
  key-stays:
    label: The key stays
    script: key-then-row
    intro: A Redis key marks a seat as taken for ten minutes, and then the row is written. Ana's write will fail.
    closing: No transaction spans Redis and the database, so a failure between them leaves the two at odds.
    expect: {tickets: 0, mishaps: {false-sell-out: 1}}
  key-removed:
    label: The key is removed
    script: key-then-row-or-undo
    intro: The same failure, but the code now removes its key when the write fails.
    closing: Removing the key shortens the time in which Redis is wrong. It does not do away with it.
    expect: {tickets: 1, mishaps: 0}
  too-soon:
    label: Ben asks too soon
    script: key-then-row-or-undo
    intro: The code still removes its key when the write fails. This time Ben comes a moment earlier.
    order:
      - Ana
      - Ana
      - ask: Ana's sale has failed, and she is about to remove her key. Can Ben buy 12A?
        choices: {"Yes": {tickets: 1}, "No": {tickets: 0}}
        reveal: 1
      - Ben
      - Ana
    closing: Only the row knows who has a seat. Keep the key's expiry short, and treat its no as “try again”.
    expect: {tickets: 0, mishaps: {false-sell-out: 1}}
scripts:
  key-then-row: |
    -- say: {fan} marks {seat} as taken in Redis
    -- say none: {fan} is told by Redis that {seat} is taken
    \redis SET taken::seat :fan NX PX 600000
    \if-none give-up
    -- say: {fan} buys {seat}
    -- say 23514: {fan}'s sale fails in the database ({code}), and the Redis key stays
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
  key-then-row-or-undo: |
    -- say: {fan} marks {seat} as taken in Redis
    -- say none: {fan} is told by Redis that {seat} is taken
    \redis SET taken::seat :fan NX PX 600000
    \if-none give-up
    -- say: {fan} buys {seat}
    -- say 23514: {fan}'s sale fails in the database ({code})
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
    \on-error 23514 goto undo
    \on-error 3819 goto undo
    \goto end
    \label undo
    -- say: {fan} removes the key
    \redis EVAL "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0" 1 taken::seat :fan
    \label end
