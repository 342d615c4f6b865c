title: Can you keep one wheelchair space free?
intro: 12A and 12F are wheelchair spaces, and one must stay free. Locking each seat is not enough.
challenge:
  you: repair
  goal: Sell exactly one of the two spaces, in every order.
  win: {tickets: 1}
  alone: {tickets: 1}
  cases:
    the spaces are 12C and 12E:
      setup: |
        ALTER TABLE seats ADD wheelchair boolean NOT NULL DEFAULT false;
        UPDATE seats SET wheelchair = true WHERE id IN ('12C', '12E');
      fans: [{name: Dee, wants: [12C]}, {name: Eli, wants: [12E]}]
      win: {tickets: 1}
    there are three spaces for two fans:
      setup: |
        ALTER TABLE seats ADD wheelchair boolean NOT NULL DEFAULT false;
        UPDATE seats SET wheelchair = true WHERE id IN ('12B', '12C', '12E');
      fans: [{name: Dee, wants: [12C]}, {name: Eli, wants: [12E]}]
      values:
        fans with their own seat: SELECT count(*) FROM tickets WHERE (fan, seat) IN (('Dee', '12C'), ('Eli', '12E'))
        seats taken: SELECT count(*) FROM seats WHERE state <> 'free'
      win: {tickets: 2, fans with their own seat: 2, seats taken: 2}
    Dee and Eli both want 12C, of three spaces:
      setup: |
        ALTER TABLE seats ADD wheelchair boolean NOT NULL DEFAULT false;
        UPDATE seats SET wheelchair = true WHERE id IN ('12B', '12C', '12E');
      fans: [{name: Dee, wants: [12C]}, {name: Eli, wants: [12C]}]
      win: {tickets: 1}
  hints:
    - The two fans never touch the same row, so neither waits for the other.
    - Make them meet, or have the server watch what each of them read.
    - Lock every wheelchair space, with ORDER BY id. Or write BEGIN ISOLATION LEVEL SERIALIZABLE.
  closing: Lock all the rows that a rule is about, or let serializable find the clash and retry.
setup: |
  ALTER TABLE seats ADD wheelchair boolean NOT NULL DEFAULT false;
  UPDATE seats SET wheelchair = true WHERE id IN ('12A', '12F');
script: space
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12F]}]
accept: [false-sell-out]
rules:
  one space stays free: SELECT 1 FROM seats WHERE wheelchair AND state = 'free' HAVING count(*) = 0
  every ticket has its seat: SELECT 1 FROM tickets t JOIN seats s ON s.id = t.seat WHERE s.state <> 'sold' OR s.fan IS DISTINCT FROM t.fan
expect: {tickets: 2, violations: {one space stays free: 1}}
scripts:
  space: |
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    SELECT count(*) AS spaces FROM seats WHERE wheelchair AND state = 'free' HAVING count(*) > 1;
    \if-none give-up
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
