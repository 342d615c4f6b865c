title: Can you break the wheelchair rule?
intro: 12A and 12F are wheelchair spaces, and one must stay free. Each fan locks a seat, and then counts.
challenge:
  you: schedule
  goal: Sell both wheelchair spaces.
  win: {violations: {one space stays free: 1}}
  hints:
    - The locks are on different rows, so nobody waits.
    - A count sees only what has been committed.
    - Ben can count even after Ana has written, so long as she has not committed.
  closing: A lock guards one row. A rule about several rows needs a lock, or a version, that they share.
setup: |
  ALTER TABLE seats ADD wheelchair boolean NOT NULL DEFAULT false;
  UPDATE seats SET wheelchair = true WHERE id IN ('12A', '12F');
script: space
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12F]}]
order: [{finish: Ana}]
accept: [false-sell-out]
rules:
  one space stays free: SELECT 1 FROM seats WHERE wheelchair AND state = 'free' HAVING count(*) = 0
expect: {tickets: 1, violations: 0}
scripts:
  space: |
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    SELECT count(*) AS spaces FROM seats WHERE wheelchair AND state = 'free' HAVING count(*) > 1;
    \if-none give-up
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
