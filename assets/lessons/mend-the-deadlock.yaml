title: Can you sell a pair with no deadlock?
intro: Ana and Ben lock the same two seats from opposite ends, and one of them pays for it with an abort.
challenge:
  you: repair
  goal: Sell the pair to one fan, with no deadlock in any order.
  win: {tickets: 2}
  alone: {tickets: 2}
  cases:
    Dee and Eli want 12D and 12E from opposite ends:
      fans: [{name: Dee, wants: [12E, 12D]}, {name: Eli, wants: [12D, 12E]}]
      win: {tickets: 2}
    two pairs share 12D:
      fans: [{name: Dee, wants: [12C, 12D]}, {name: Eli, wants: [12D, 12B]}]
      win: {tickets: 2}
    two pairs share 12C:
      fans: [{name: Dee, wants: [12C, 12D]}, {name: Eli, wants: [12E, 12C]}]
      win: {tickets: 2}
    Dee and Eli want different pairs:
      fans: [{name: Dee, wants: [12C, 12D]}, {name: Eli, wants: [12F, 12E]}]
      values:
        seats with the right fan: SELECT count(*) FROM tickets WHERE (fan, seat) IN (('Dee', '12C'), ('Dee', '12D'), ('Eli', '12E'), ('Eli', '12F'))
        seats taken: SELECT count(*) FROM seats WHERE state <> 'free'
      win: {tickets: 4, seats with the right fan: 4, seats taken: 4}
  hints:
    - Taking the locks away ends the deadlock, and brings back the double sale.
    - A cycle needs two fans who take the locks in different orders.
    - Lock least(:seat, :seat2) first and greatest(:seat, :seat2) second.
  closing: When everybody takes locks in one order, nobody can wait for a fan who is behind them.
script: pair
fans: [{name: Ana, wants: [12A, 12B]}, {name: Ben, wants: [12B, 12A]}]
rules:
  every ticket has its seat: SELECT 1 FROM tickets t JOIN seats s ON s.id = t.seat WHERE s.state <> 'sold' OR s.fan IS DISTINCT FROM t.fan
expect: {tickets: 2, deadlocks: 1}
scripts:
  pair: |
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    SELECT state FROM seats WHERE id = :seat2 AND state = 'free' FOR UPDATE;
    \if-none give-up
    UPDATE seats SET state = 'sold', fan = :fan WHERE id IN (:seat, :seat2);
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan) \; COMMIT;
