title: Why is the second fan told “sold out”?
engine: mysql
script: cheapest
fans: [{name: Ana}, {name: Ben}]
order:
  - Ana
  - ask: Ana has taken one seat of six. Which will Ben get?
    choices: {The next cheapest: {tickets: 2, oversold: 0}, The same as Ana: {oversold: 1}, None: {tickets: 1}}
    reveal: 1
  - Ben
variants:
  no-index:
    label: No index on price
    setup: |
      ALTER TABLE seats ADD price int;
      UPDATE seats SET price = 120 - ascii(right(id, 1))
    intro: Each fan asks MySQL for the cheapest seat that nobody has locked. The price has no index.
    closing: To sort by price MySQL reads every free row, and locks each one that it reads.
    expect: {tickets: 1, mishaps: {false-sell-out: 1}}
  with-index:
    label: With an index
    setup: |
      ALTER TABLE seats ADD price int;
      UPDATE seats SET price = 120 - ascii(right(id, 1));
      CREATE INDEX cheapest_free ON seats (state, price, id)
    intro: The same query, with an index on state, price and id.
    closing: Give SKIP LOCKED an index that matches its ORDER BY, so that it stops at the first row.
    expect: {tickets: 2, oversold: 0, mishaps: 0}
scripts:
  cheapest: |
    -- say: {fan} asks for the cheapest seat, and gets {seat}
    -- say none: {fan} finds no seat that is not locked
    BEGIN \; SELECT id AS seat FROM seats WHERE state = 'free' ORDER BY price LIMIT 1 FOR UPDATE SKIP LOCKED;
    \if-none give-up
    -- say: {fan} buys {seat} and commits
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
