title: Can a counter go below zero?
intro: The server does the subtraction this time, so no write is lost. Two seats are left for three fans.
challenge:
  you: schedule
  goal: Leave the counter below zero.
  win: {seats left: {max: -1}}
  hints:
    - The subtraction is safe. Is the check before it?
    - The third fan only has to read before the second one writes.
  closing: An atomic subtraction loses no write, but it needs the check in its own WHERE clause.
stock: 2
script: take-one
fans: [{name: Ana}, {name: Ben}, {name: Cy}]
values:
  seats left: SELECT seats_left FROM events
order: [{finish: Ana}, {finish: Ben}]
expect: {tickets: 2, seats left: 0}
scripts:
  take-one: |
    SELECT seats_left FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    UPDATE events SET seats_left = seats_left - 1 WHERE id = 1;
    INSERT INTO tickets (fan) VALUES (:fan);
