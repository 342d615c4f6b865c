title: Can you leave two fans with half a pair each?
intro: Each sale is one careful statement, so no seat is sold twice. Nothing ties the two sales together.
challenge:
  you: schedule
  goal: Leave both Ana and Cy with one seat of the two they asked for.
  win: {mishaps: {half-pair: 2}}
  hints:
    - Both need their first seat, and both must lose their second.
    - Ana and Cy both end at 12B, so one of them would get it, unless somebody else does.
    - Ben must buy 12B before Ana or Cy reaches it.
  closing: What must happen together belongs in one transaction.
fans:
  - {name: Ana, wants: [12A, 12B], script: one-by-one}
  - {name: Ben, wants: [12B], script: single}
  - {name: Cy, wants: [12C, 12B], script: one-by-one}
order: [{finish: Ana}]
expect: {tickets: 3, oversold: 0, mishaps: {half-pair: 1}}
scripts:
  one-by-one: |
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat2 AND state = 'free';
    \if-none give-up
    INSERT INTO tickets (seat, fan) VALUES (:seat2, :fan);
  single: |
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
