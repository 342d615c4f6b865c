title: Can Redis keep the count for us?
stock: 2
redis: {replica: true}
setup: {redis: SET stock 2}
show: [events]
script: take-one
fans: [{name: Ana}, {name: Ben}, {name: Cy}]
variants:
  steady:
    label: No failure
    intro: Three fans want two tickets. A Lua script takes one from the stock in Redis, and the sale is written after.
    order:
      - Ana
      - Ben
      - ask: Neither sale is in the database yet. Will Cy get a ticket?
        choices: {"Yes": {tickets: 3}, "No": {tickets: 2}}
        reveal: 1
      - Cy
    closing: One Lua script is atomic, and far faster than a hot row, for as long as that Redis lives.
    expect: {tickets: 2, oversold: 0}
  failover:
    label: A failover
    intro: The same sale, but the replica falls behind just before the primary dies.
    order:
      - {pause: replica}
      - {finish: Ana}
      - {fail-over: redis}
      - ask: Ana has one of the two tickets. How many more will be sold?
        choices: {None: {tickets: 1}, One: {tickets: 2}, Two: {tickets: 3}}
        reveal: 4
      - {finish: Ben}
    closing: A decrement that never reached the replica is stock sold twice.
    expect: {tickets: 3, oversold: 1}
  reconcile:
    label: Reconcile with the rows
    fans: [{name: Ana}, {name: Ben}, {name: Cy}, {name: Auditor, script: reconcile}]
    intro: The same failover. Before the sale goes on, an auditor holds Redis against the rows.
    order:
      - {pause: replica}
      - {finish: Ana}
      - {fail-over: redis}
      - ask: Redis says that two are left. How many will the auditor allow?
        choices: {"1": {tickets: 2}, "2": {tickets: 3}}
        reveal: 2
      - {finish: Auditor}
      - {finish: Ben}
    closing: The rows are the record. After a failover, count them and set the stock again before you sell.
    expect: {tickets: 2, oversold: 0}
  watch:
    label: Optimistic, with WATCH
    script: watch-and-take
    stock: 1
    redis: 1
    setup: {redis: SET stock 1}
    fans: [{name: Ana}, {name: Ben}]
    intro: No Lua and no lock, and one ticket. Each fan watches the stock, reads it, and takes one inside MULTI and EXEC.
    order:
      - Ana
      - Ana
      - Ana
      - Ben
      - Ben
      - Ben
      - Ana
      - Ana
      - Ben
      - Ben
      - Ana
      - ask: Ben also read a stock of 1, and his DECR is queued. What will his EXEC do?
        choices: {Run the DECR: {tickets: 2}, Run nothing: {tickets: 1, retries: 1}}
        reveal: 1
      - Ben
      - {finish: Ana}
    closing: WATCH makes nobody wait. If the key has changed, EXEC runs nothing, and the fan must read again.
    expect: {tickets: 1, oversold: 0, retries: 1}
scripts:
  watch-and-take: |
    -- say: {fan} watches the stock
    \redis WATCH stock
    -- say: {fan} reads a stock of {reply}
    \redis GET stock
    -- say: {fan} sees that a seat is left
    -- say none: {fan} sees that nothing is left
    SELECT 1 AS enough WHERE :reply > 0;
    \if-none give-up
    -- say: {fan} opens a transaction
    \redis MULTI
    -- say: {fan} queues a DECR, which does not run yet
    \redis DECR stock
    -- say: {fan} sends EXEC, and the DECR runs, as the stock is untouched
    -- say none: {fan} sends EXEC, which runs nothing, as the stock has changed
    \redis EXEC
    \if-none retry
    -- say: {fan}'s ticket is written to the database
    UPDATE events SET seats_left = seats_left - 1 WHERE id = 1 \; INSERT INTO tickets (fan) VALUES (:fan);
  take-one: |
    -- say: {fan} takes one from the stock in Redis, which leaves {reply}
    -- say none: {fan} is told by Redis that nothing is left
    \redis EVAL "return tonumber(redis.call('GET', KEYS[1])) > 0 and redis.call('DECR', KEYS[1])" 1 stock
    \if-none goto end
    -- say: {fan}'s ticket is written to the database
    UPDATE events SET seats_left = seats_left - 1 WHERE id = 1 \; INSERT INTO tickets (fan) VALUES (:fan);
    \label end
  reconcile: |
    -- say: {fan} reads a stock of {reply} from Redis
    \redis GET stock
    -- say: {fan} counts the tickets, and finds that only {remaining} can be left
    SELECT 2 - count(*) AS remaining FROM tickets;
    -- say: {fan} sets the stock in Redis to {remaining}
    \redis SET stock :remaining
