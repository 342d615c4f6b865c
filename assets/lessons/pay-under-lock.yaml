title: Who waits while Ana's card is charged?
pool: 2
vars: {pay: 400ms}
setup: ALTER TABLE tickets ADD issued timestamptz NOT NULL DEFAULT clock_timestamp()
variants:
  under-lock:
    label: Pay under the lock
    script: lock-pay-sell
    fans: &fans
      - {name: Ana, wants: [12A]}
      - {name: Ben, wants: [12A]}
      - {name: Cy, wants: [12F]}
    intro: Each fan locks a seat and pays before committing. The app has two connections.
    order:
      - Ana
      - Ben
      - ask: Nobody else wants Cy's seat, 12F. Can Cy buy it now?
        choices: {"Yes": {sales ahead of Cy's: 0}, "No": {sales ahead of Cy's: {min: 1}}}
        reveal: 1
      - {finish: Cy}
      - {finish: Ana}
    values: &ahead
      sales ahead of Cy's: SELECT count(*) FROM tickets WHERE id < (SELECT id FROM tickets WHERE fan = 'Cy')
    closing: A slow call under a lock slows everyone, since those who queue for the row also drain the pool.
    expect: {tickets: 2, oversold: 0, waits: 1, sales ahead of Cy's: 1}
  reserve-first:
    label: Reserve, pay, confirm
    script: hold-pay-confirm
    fans: *fans
    intro: Each fan now commits a hold first, and pays outside any transaction. The app still has two connections.
    order:
      - Ana
      - Ben
      - ask: Ana has not paid yet. Can Cy start on 12F now?
        choices: {"Yes": {sales ahead of Cy's: 0}, "No": {sales ahead of Cy's: {min: 1}}}
        reveal: 1
      - {finish: Cy}
      - {finish: Ana}
    values: *ahead
    closing: Reserve, pay and confirm whenever a sale has to wait for another system.
    expect: {tickets: 2, oversold: 0, waits: 0, sales ahead of Cy's: 0}
  crowd-under-lock:
    label: A crowd, under the lock
    pool: 8
    stock: 8
    show: [events]
    figures: [seconds, ceiling]
    crowd: {size: 8, over: 500ms, script: lock-pay-count}
    intro: Eight fans buy from one counter row, and each pays for 400 ms with the row locked.
    question:
      ask: Each sale locks the row for 400 ms. How many sales a second can it make?
      choices:
        Up to 3: {sales a second: {max: 3}}
        3 to 10: {sales a second: {min: 3.1, max: 10}}
        Over 10: {sales a second: {min: 10.1}}
    values: &pace
      sales a second: |
        SELECT round((count(*) - 1) / nullif(extract(epoch FROM max(issued) - min(issued)), 0), 1) FROM tickets
      shortest gap in ms: |
        SELECT round(1000 * min(gap))
          FROM (SELECT extract(epoch FROM issued - lag(issued) OVER (ORDER BY issued)) AS gap FROM tickets) gaps
    closing: A lock kept for 400 ms caps its row at 2.5 sales a second, however many servers you add.
    expect: {tickets: 8, oversold: 0, waits: {min: 1}, shortest gap in ms: {min: 400}}
  crowd-reserve-first:
    label: A crowd, reserving first
    pool: 8
    stock: 8
    show: [events]
    figures: [seconds]
    crowd: {size: 8, over: 500ms, script: count-pay-confirm}
    intro: The same eight fans each reserve in one quick statement, and then pay for 400 ms.
    question:
      ask: Paying takes just as long as before. Must the sales still come 400 ms apart?
      choices: {"Yes": {shortest gap in ms: {min: 400}}, "No": {shortest gap in ms: {max: 399}}}
    values: *pace
    closing: Reserve first on a busy row, so that payments overlap, and put back what is never paid for.
    expect: {tickets: 8, oversold: 0, shortest gap in ms: {max: 399}}
scripts:
  lock-pay-sell: |
    -- say: {fan} gets a connection and locks {seat}
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} waits for {blocker}'s lock, and ties up a connection to do it
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} pays for {pay}, keeping both the lock and the connection
    \sleep :pay paying
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  hold-pay-confirm: |
    -- say: {fan} holds {seat} and hands the connection straight back
    -- say none: {fan} learns at once that {seat} is taken
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} pays for {pay}, with no lock and no connection
    \sleep :pay paying
    -- say: {fan} still holds {seat} and marks it sold
    -- say none: {fan} no longer holds {seat}
    BEGIN \; UPDATE seats SET state = 'sold', held_until = NULL WHERE id = :seat AND state = 'held' AND fan = :fan;
    \if-none give-up
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  lock-pay-count: |
    -- say: {fan} takes a seat from the counter, which locks its row
    -- say none: {fan} finds nothing left
    BEGIN \; UPDATE events SET seats_left = seats_left - 1 WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} pays for {pay}, with the counter locked
    \sleep :pay paying
    -- say: {fan} commits a ticket, which ends the lock
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
  count-pay-confirm: |
    -- say: {fan} reserves a seat, and the lock ends with the statement
    -- say none: {fan} finds nothing left
    UPDATE events SET seats_left = seats_left - 1 WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} pays for {pay}, with no lock and no connection
    \sleep :pay paying
    -- say: {fan} confirms and gets a ticket
    INSERT INTO tickets (fan) VALUES (:fan);
