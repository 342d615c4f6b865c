title: Can two single statements deadlock?
setup: |
  CREATE TABLE stock (item text PRIMARY KEY, sold int NOT NULL);
  INSERT INTO stock VALUES ('cap', 0), ('shirt', 0);
fans:
  - {name: Ana, vars: {first: cap, second: shirt}}
  - {name: Ben, vars: {first: shirt, second: cap}}
values:
  items sold: SELECT sum(sold) FROM stock
variants:
  as-listed:
    label: In basket order
    script: as-listed
    intro: Each fan's basket is counted in one statement. Ana's has a cap and then a shirt, and Ben's has them the other way round.
    order:
      - {into: Ana}
      - Ben
      - ask: Each fan has sent one statement, with no BEGIN. Can they end up waiting for each other?
        choices: {"Yes": {deadlocks: {min: 1}}, "No": {deadlocks: 0}}
        reveal: 1
      - Ana
    closing: A statement locks its rows one at a time, so two batches in different orders can deadlock.
    expect: {deadlocks: 1, retries: 1, errors: {40P01: 1}, items sold: 4}
  sorted:
    label: Sorted first
    script: sorted
    intro: The baskets are the same, but the statement now sorts its rows before it writes them.
    order:
      - {into: Ana}
      - ask: Ben's basket still begins with the shirt. Can the two end up waiting for each other?
        choices: {"Yes": {deadlocks: {min: 1}}, "No": {deadlocks: 0}}
        reveal: 1
      - Ben
      - Ana
    closing: Sort a batch by its key, so that every writer locks the rows in the same order.
    expect: {deadlocks: 0, retries: 0, waits: 1, errors: 0, items sold: 4}
scripts:
  as-listed: |
    -- say: {fan} counts the {first} and the {second} as sold
    -- say paused: {fan}'s statement has locked the {first}, and we pause it before the {second}
    -- say blocked: {fan}'s statement has locked the {first}, and waits for {blocker} on the {second}
    -- say 40P01: {fan} is aborted to break the cycle ({code})
    INSERT INTO stock VALUES (:first, 1), (:second, 1)
      ON CONFLICT (item) DO UPDATE SET sold = stock.sold + 1;
  sorted: |
    -- say: {fan} counts both items as sold
    -- say paused: {fan}'s statement has locked the cap, and we pause it before the shirt
    -- say blocked: {fan}'s statement starts at the cap too, and waits for {blocker} with nothing locked
    INSERT INTO stock SELECT item, 1 FROM (VALUES (:first), (:second)) basket (item) ORDER BY item
      ON CONFLICT (item) DO UPDATE SET sold = stock.sold + 1;
