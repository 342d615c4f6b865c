title: Why does a careful UPDATE still oversell?
intro: There is a transaction, and the UPDATE checks that the seat is free. It still sells 12A twice.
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
    - Look at how many rows Ben's UPDATE changes.
    - Changing no row is not an error, so the script carries on.
    - A line that says \if-none give-up stops a fan whose last statement changed nothing.
  closing: A conditional update answers with its row count, and somebody has to read it.
script: book
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
rules:
  every ticket has its seat: SELECT 1 FROM tickets t JOIN seats s ON s.id = t.seat WHERE s.state <> 'sold' OR s.fan IS DISTINCT FROM t.fan
expect: {tickets: 2, oversold: 1}
scripts:
  book: |
    BEGIN;
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
    COMMIT;
