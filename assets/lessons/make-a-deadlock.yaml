title: Can you make a deadlock?
intro: Both fans lock before they write, so nothing is sold twice. They want the same two seats.
challenge:
  you: schedule
  goal: Make the server abort one of the fans, then let both finish.
  win: {deadlocks: {min: 1}}
  hints:
    - Ana starts at 12A, and Ben at 12B.
    - Give each fan one lock before either asks for a second.
  closing: Two fans who take the same locks in opposite orders can each end up waiting for the other.
script: pair
fans: [{name: Ana, wants: [12A, 12B]}, {name: Ben, wants: [12B, 12A]}]
order: [{finish: Ana}]
expect: {tickets: 2, deadlocks: 0}
scripts:
  pair: |
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    SELECT state FROM seats WHERE id = :seat2 AND state = 'free' FOR UPDATE;
    \if-none give-up
    UPDATE seats SET state = 'sold', fan = :fan WHERE id IN (:seat, :seat2);
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan) \; COMMIT;
