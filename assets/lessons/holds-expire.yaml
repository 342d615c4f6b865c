title: Who frees a seat that nobody pays for?
venue: theatre
clock: {start: "8:00", speed: 0}
vars: {hold: 10m}
script: hold-and-pay
fans:
  - {name: Ana, wants: [14C]}
  - {name: Ben, wants: [14C]}
values:
  Ben's tickets: SELECT count(*) FROM tickets WHERE fan = 'Ben'
  rows that name Ana: SELECT count(*) FROM seats WHERE state = 'held' AND fan = 'Ana'
variants:
  no-expiry:
    label: Holds with no end
    script: hold-for-ever
    intro: A hold is a state in the seat's row, so it lasts while a fan pays without keeping a lock.
    order:
      - Ana
      - {leave: Ana}
      - {clock: "9:00"}
      - ask: Ana left an hour ago. Can Ben have 14C?
        choices: {"Yes": {Ben's tickets: 1}, "No": {Ben's tickets: 0}}
        reveal: 1
      - Ben
    closing: A hold with no end loses a seat whenever a fan walks away, since no rollback will undo it.
    expect: {tickets: 0, expiries: 0, rows that name Ana: 1}
  ten-minutes:
    label: Ten-minute holds
    fans:
      - {name: Ana, wants: [14C]}
      - {name: Ben, wants: [14D]}
      - {name: Cy, wants: [14C], vars: {other: 14B}, script: hold-either}
    intro: It is 8:00, and each hold now ends after ten minutes. No job runs to clear the old ones.
    order:
      - Ana
      - {clock: "8:02"}
      - Ben
      - {clock: "8:04"}
      - Cy
      - Cy
      - {clock: "8:06"}
      - {finish: Ben}
      - {clock: "8:11"}
      - {clock: "8:12"}
      - ask: The row for 14C still names Ana, and nobody else has it. Can she pay?
        choices: {"Yes": {14C still names Ana: 0, tickets: 2}, "No": {14C still names Ana: 1}}
        reveal: 1
      - Ana
    values:
      14D sold to Ben: SELECT count(*) FROM seats WHERE id = '14D' AND state = 'sold' AND fan = 'Ben'
      14B held by Cy: SELECT count(*) FROM seats WHERE id = '14B' AND state = 'held' AND fan = 'Cy'
      14C still names Ana: SELECT count(*) FROM seats WHERE id = '14C' AND state = 'held' AND fan = 'Ana'
    closing: Use a hold with an end time when a person, and not a query, sets the pace.
    expect: {tickets: 1, expiries: 1, waits: 0, 14D sold to Ben: 1, 14B held by Cy: 1, 14C still names Ana: 1}
  taken-over:
    label: Taking over an old hold
    intro: Ana takes a ten-minute hold at 8:00 and walks away. No job runs to clear it.
    order:
      - Ana
      - {leave: Ana}
      - {clock: "8:11"}
      - ask: The row still says that Ana holds 14C. Can Ben have it?
        choices: {"Yes": {Ben's tickets: 1}, "No": {Ben's tickets: 0}}
        reveal: 1
      - Ben
    closing: Test the end time in the claim's own WHERE clause, and no sale has to wait for a clean-up job.
    expect: {tickets: 1, expiries: 1, Ben's tickets: 1, rows that name Ana: 0}
scripts:
  hold-for-ever: |
    -- say: {fan} holds {seat} at {now}, with no end time
    -- say none: {fan} cannot have {seat}, which is still held
    UPDATE seats SET state = 'held', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} pays at {now} and still holds {seat}
    BEGIN \; UPDATE seats SET state = 'sold' WHERE id = :seat AND fan = :fan;
    \if-none give-up
    -- say: {fan} commits a ticket, and {seat} is sold
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  hold-and-pay: |
    -- say: {fan} holds {seat} until {hold_until}
    -- say none: {fan} finds {seat} taken
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until
     WHERE id = :seat AND (state = 'free' OR held_until <= :now);
    \if-none give-up
    -- say: {fan} pays at {now}, while the hold on {seat} is still good
    -- say none: {fan} is refused at {now}, as the hold on {seat} is over
    BEGIN \; UPDATE seats SET state = 'sold', held_until = NULL
     WHERE id = :seat AND fan = :fan AND held_until > :now;
    \if-none give-up
    -- say: {fan} commits a ticket, and {seat} is sold
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  hold-either: |
    -- say: {fan} holds {seat} until {hold_until}
    -- say none: {fan} finds {seat} taken, with no wait
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until
     WHERE id = :seat AND (state = 'free' OR held_until <= :now);
    \if-none goto second-choice
    \goto done
    \label second-choice
    -- say: {fan} holds {other} instead, until {hold_until}
    -- say none: {fan} finds {other} taken too
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until
     WHERE id = :other AND (state = 'free' OR held_until <= :now);
    \label done
