title: Can you sell every seat, and no more?
intro: Three fans want the last two seats. The version check never oversells, and yet something is wrong.
challenge:
  you: repair
  goal: Sell both seats and leave the counter at 0, in every order.
  win: {tickets: 2, seats left: 0}
  hints:
    - Look at what Ben is told, and at what is left on the counter.
    - Losing a version check means that somebody else wrote, not that the seats are gone.
    - Retry after a lost check, or drop the version and subtract WHERE seats_left > 0.
  closing: A lost version check says try again. Only the stock can say sold out.
stock: 2
script: take-one
fans: [{name: Ana}, {name: Ben}, {name: Cy}]
values:
  seats left: SELECT seats_left FROM events
expect: {tickets: 1, seats left: 1, mishaps: {false-sell-out: 2}}
scripts:
  take-one: |
    SELECT version FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    UPDATE events SET seats_left = seats_left - 1, version = version + 1
     WHERE id = 1 AND version = :version;
    \if-none give-up
    INSERT INTO tickets (fan) VALUES (:fan);
