title: Can you stop the double sale?
intro: This script can sell 12A twice. Step through it to see how, then change it and press Check.
challenge:
  you: repair
  goal: Sell 12A exactly once, in every order.
  win: {tickets: 1}
  alone: {tickets: 1}
  cases:
    Dee and Eli both want 12D:
      fans: [{name: Dee, wants: [12D]}, {name: Eli, wants: [12D]}]
      win: {tickets: 1}
    Dee and Eli want different seats:
      fans: [{name: Dee, wants: [12C]}, {name: Eli, wants: [12E]}]
      values:
        fans with their own seat: SELECT count(*) FROM tickets WHERE (fan, seat) IN (('Dee', '12C'), ('Eli', '12E'))
        seats taken: SELECT count(*) FROM seats WHERE state <> 'free'
      win: {tickets: 2, fans with their own seat: 2, seats taken: 2}
  hints:
    - Another fan can run between the SELECT and the UPDATE.
    - Either keep other fans out from the read until the write, or let the write check for itself.
    - Add AND state = 'free' to the UPDATE, and put \if-none give-up on the line after it.
  closing: The check and the write must be one step, or be under one lock.
script: book
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
rules:
  every ticket has its seat: SELECT 1 FROM tickets t JOIN seats s ON s.id = t.seat WHERE s.state <> 'sold' OR s.fan IS DISTINCT FROM t.fan
expect: {tickets: 2, oversold: 1}
scripts:
  book: |
    SELECT state FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
