title: Can you make a hold safe to lose?
intro: Ana's hold runs out while she pays, and Ben takes the seat. Then her payment arrives.
challenge:
  you: repair
  goal: Never sell 12A twice, and never keep money without a seat, whenever a hold runs out.
  alone: {tickets: 1, effects: {charge: 1, refund: 0}}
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
    Dee wants a seat that Flo still holds:
      setup: UPDATE seats SET state = 'held', fan = 'Flo', held_until = '2999-01-01' WHERE id = '12D'
      fans: [{name: Dee, wants: [12D]}]
      win: {tickets: 0}
    Dee wants a seat whose hold has run out:
      setup: UPDATE seats SET state = 'held', fan = 'Flo', held_until = '2001-01-01' WHERE id = '12D'
      fans: [{name: Dee, wants: [12D]}]
      win: {tickets: 1}
  hints:
    - The last UPDATE never asks whose seat it is.
    - A fan who has been charged and gets no seat needs a line that says \effect refund.
    - Add AND state = 'held' AND fan = :fan to the sale. After it write \if-none goto sorry. End the script with \goto end, \label sorry, \effect refund and \label end, a line each.
  closing: Check the owner in the statement that sells, and have a way back for the money.
script: hold
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
order: [Ana, {clock: "8:11"}, {finish: Ben}]
rules:
  every ticket has its seat: SELECT 1 FROM tickets t JOIN seats s ON s.id = t.seat WHERE s.state <> 'sold' OR s.fan IS DISTINCT FROM t.fan
expect: {tickets: 2, oversold: 1}
scripts:
  hold: |
    UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until
     WHERE id = :seat AND (state = 'free' OR state = 'held' AND held_until <= :now);
    \if-none give-up
    \await pay
    \effect charge
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
