title: Can you stop the double sale?
intro: This script can sell 12A twice. Step through it to see how, then change it and press Check.
challenge:
  you: repair
  goal: Sell 12A exactly once, in every order.
  win: {tickets: 1}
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
