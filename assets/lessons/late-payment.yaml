title: What if the payment arrives late?
clock: {start: "8:00", speed: 0}
vars: {hold: 10m}
setup: CREATE TABLE refunds (fan text PRIMARY KEY, seat text NOT NULL)
order:
  - Ana
  - {clock: "8:11"}
  - Sweeper
  - {finish: Ben}
  - Ana
  - ask: Ana's money has arrived, but 12A is Ben's now. What does she get?
    choices:
      The seat as well: {oversold: 1}
      A refund: {refunds for Ana: 1}
      Nothing: {mishaps: {paid-no-seat: 1}, oversold: 0}
    reveal: 3
values:
  rows that name Ben: SELECT count(*) FROM seats WHERE state = 'sold' AND fan = 'Ben'
  refunds for Ana: SELECT count(*) FROM refunds WHERE fan = 'Ana'
variants:
  no-check:
    label: Trust the payment
    fans:
      - {name: Ana, wants: [12A], script: trust}
      - {name: Sweeper, script: sweep}
      - {name: Ben, wants: [12A], script: buy}
    intro: Ana holds 12A and pays through a slow bank. A sweeper frees holds that have run out.
    closing: Any real payment can outlast its hold, so never sell on the payment alone.
    expect: {tickets: 2, oversold: 1, expiries: 1, rows that name Ben: 0, refunds for Ana: 0}
  owner-check:
    label: Check the owner
    show: [seats, refunds]
    fans:
      - {name: Ana, wants: [12A], script: check-owner}
      - {name: Sweeper, script: sweep}
      - {name: Ben, wants: [12A], script: buy}
    intro: The bank is as slow as before, but the sale now asks whether the payer still holds the seat.
    closing: Check the owner in the statement that sells, and have a refund ready for when it changes no row.
    expect: {tickets: 1, oversold: 0, expiries: 1, rows that name Ben: 1, refunds for Ana: 1, mishaps: 0}
scripts:
  trust: |
    -- say: {fan} holds {seat} until {hold_until} and goes to pay
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: the bank confirms {fan}'s payment at {now}
    \await pay
    -- say: {fan} marks {seat} sold without asking whose it is
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan, held_until = NULL WHERE id = :seat;
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  check-owner: |
    -- say: {fan} holds {seat} until {hold_until} and goes to pay
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: the bank confirms {fan}'s payment at {now}
    \await pay
    -- say: {fan} still holds {seat} and marks it sold
    -- say none: {fan} no longer holds {seat}, so the sale does not happen
    BEGIN \; UPDATE seats SET state = 'sold', held_until = NULL WHERE id = :seat AND state = 'held' AND fan = :fan;
    -- say: {fan} is issued a ticket for {seat}
    -- say none: {fan} is issued no ticket
    INSERT INTO tickets (seat, fan) SELECT :seat, :fan WHERE :rows = 1;
    -- say: {fan} gets a refund instead
    -- say none: {fan} commits, with nothing to refund
    INSERT INTO refunds (fan, seat) SELECT :fan, :seat WHERE :rows = 0 \; COMMIT;
    \if-none goto done
    \effect refund
    \label done
  sweep: |
    -- say: {fan} clears the old hold and puts {id} back on sale
    -- say none: {fan} finds no hold that has run out
    UPDATE seats SET state = 'free', fan = NULL, held_until = NULL
     WHERE state = 'held' AND held_until <= :now RETURNING id;
  buy: |
    -- say: {fan} finds {seat} free and buys it
    -- say none: {fan} finds {seat} taken
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
