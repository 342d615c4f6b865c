# The goals of "Be a fan", in their order. seatrace.app.goals.Goal has the words and the test of each.
title: Be a fan
vars: {think: 0}
fans: [{name: Ana, wants: [12C]}, {name: Ben, wants: [12C]}]
variants:
  sell-twice:
    label: Sell twice
    script: read-then-write
    intro: Ana and Ben both want 12C. Each looks first, and then buys.
  make-ben-wait:
    label: Wait
    script: row-lock
    intro: Each fan now locks 12C before buying it.
  deadlock:
    label: Deadlock
    script: pair-as-clicked
    intro: Both want 12C and 12D, and they lock them from opposite ends.
    fans: [{name: Ana, wants: [12C, 12D]}, {name: Ben, wants: [12D, 12C]}]
  pay-late:
    label: Pay late
    script: hold-and-trust
    clock: {start: "8:00", speed: 0}
    intro: A hold on 12C lasts ten minutes, but the sale never looks at the clock.
  sell-twice-cured:
    label: Version check
    script: version-check
    intro: A fan now writes only if the row still has the version that it read.
  make-ben-wait-cured:
    label: NOWAIT
    script: nowait
    intro: Each fan now asks for the lock with NOWAIT.
  deadlock-cured:
    label: Lock in order
    script: pair-in-order
    intro: They still want the pair from opposite ends, but both now lock the lower seat first.
    fans: [{name: Ana, wants: [12C, 12D]}, {name: Ben, wants: [12D, 12C]}]
  pay-late-cured:
    label: Check the hold
    script: hold-then-pay
    clock: {start: "8:00", speed: 0}
    intro: The statement that sells now checks whose hold it is, and that it has not run out.
scripts:
  hold-and-trust: |
    -- say: {fan} holds {seat} until {hold_until}
    -- say none: {fan} tries {seat} and changes {rows} rows, as it is taken
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until
     WHERE id = :seat AND (state = 'free' OR state = 'held' AND held_until <= :now);
    \if-none give-up
    -- say: {fan} presses Pay
    \await pay
    -- say: {fan} marks {seat} sold at {now}, without asking whose hold it is
    UPDATE seats SET state = 'sold', fan = :fan, held_until = NULL WHERE id = :seat;
    -- say: {fan} is issued a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
