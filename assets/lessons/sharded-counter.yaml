title: Is one counter slower than sixteen?
stock: 96
pool: 32
vars: {think: 75ms, shards: 16}
setup: |
  CREATE TABLE shards (id int PRIMARY KEY, seats_left int NOT NULL CHECK (seats_left >= 0));
  INSERT INTO shards SELECT id, 6 FROM generate_series(1, 16) id
crowd: {size: 96, over: 2s, seed: 3}
script: own-shard
show: [shards]
draw: {shards: bars}
figures: [sales-a-second, ceiling]
values:
  stock left: SELECT sum(seats_left) FROM shards
  empty shards: SELECT count(*) FROM shards WHERE seats_left = 0
variants:
  one-row:
    label: One row
    vars: {think: 75ms, shards: 1}
    setup: |
      CREATE TABLE shards (id int PRIMARY KEY, seats_left int NOT NULL CHECK (seats_left >= 0));
      INSERT INTO shards VALUES (1, 96)
    intro: Within two seconds, 96 fans come for 96 tickets. Each keeps the one counter row locked for 75 ms.
    question:
      ask: Each sale locks the row for 75 ms. With 32 connections, how many sales a second?
      choices:
        Up to 14: {sales-a-second: {max: 14}}
        Over 14: {sales-a-second: {min: 14.1}}
    closing: One row takes one writer at a time, so more connections only make its queue longer.
    expect: {tickets: 96, oversold: 0, stock left: 0, waits: {min: 1}}
  sixteen-rows:
    label: Sixteen rows
    intro: The same stock is now split over sixteen rows, and a fan's name picks its row.
    question:
      ask: Sixteen rows are faster than one. Will all 96 fans still get a ticket?
      choices: {"Yes": {tickets: 96}, "No": {tickets: {max: 95}}}
    closing: Shards multiply the ceiling, but one of them can run out while stock remains in the others.
    expect: {tickets: {max: 95}, oversold: 0, stock left: {min: 1}, empty shards: {min: 1}}
  try-another:
    label: Sixteen, with a second try
    script: any-shard
    intro: A fan whose own row is empty now takes from any row that still has stock.
    question:
      ask: A fan may now try another row. Will all 96 get a ticket?
      choices: {"Yes": {tickets: 96}, "No": {tickets: {max: 95}}}
    closing: Shard a counter that is too hot for one row, and give every fan a way to the other shards.
    expect: {tickets: 96, oversold: 0, stock left: 0}
scripts:
  own-shard: |
    BEGIN \; UPDATE shards SET seats_left = seats_left - 1 WHERE id = 1 + abs(hashtext(:fan) % :shards) AND seats_left > 0;
    \if-none give-up
    \sleep :think
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
  any-shard: |
    SELECT id AS shard FROM shards WHERE seats_left > 0 ORDER BY id <> 1 + abs(hashtext(:fan) % :shards), random() LIMIT 1;
    \if-none give-up
    BEGIN \; UPDATE shards SET seats_left = seats_left - 1 WHERE id = :shard AND seats_left > 0;
    \if-none retry
    \sleep :think
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
