title: Can a guest appear between two counts?
show: [guests, orders]
setup: |
  CREATE TABLE guests (name varchar(20) PRIMARY KEY, pass varchar(20) NOT NULL);
  CREATE TABLE orders (fan varchar(20) PRIMARY KEY, badges integer NOT NULL, dinners integer NOT NULL);
  INSERT INTO guests VALUES ('Cy', 'backstage'), ('Dee', 'backstage'), ('Eli', 'stalls');
fans:
  - {name: Ana, script: count-twice}
  - {name: Ben, script: join-the-list}
order:
  - Ana
  - Ben
  - ask: No row that Ana counted has changed. How many does she count now?
    choices: {"2": {dinners: 2}, "3": {dinners: 3}}
    reveal: 1
  - Ana
  - Ana
rules:
  a badge for each dinner: SELECT 1 FROM orders WHERE badges <> dinners
values:
  badges: SELECT badges FROM orders
  dinners: SELECT dinners FROM orders
variants:
  read-committed:
    label: Read committed
    intro: In one transaction, Ana counts the backstage guests to order badges, and again to order dinners.
    closing: That is a phantom. The same search found a new row, though no row that it had found was changed.
    expect: {badges: 2, dinners: 3, waits: 0, violations: {a badge for each dinner: 1}}
  lock-the-rows:
    label: Lock the rows found
    fans:
      - {name: Ana, script: lock-and-count}
      - {name: Ben, script: join-the-list}
    intro: Ana now locks every guest that she counts, with FOR SHARE.
    order:
      - Ana
      - Ana
      - ask: Ana has locked every backstage guest. Can Ben join them?
        choices: {At once: {waits: 0, dinners: 3}, Only after Ana commits: {waits: 1}}
        reveal: 1
      - Ben
      - Ana
      - Ana
    closing: A row lock cannot cover a row that is not there yet, so the phantom still gets in.
    expect: {badges: 2, dinners: 3, waits: 0, violations: {a badge for each dinner: 1}}
  repeatable-read:
    label: Repeatable read
    isolation: repeatable read
    intro: Ana locks nothing, but her first count now takes a snapshot for her whole transaction.
    closing: Choose repeatable read when two searches must agree. Ben is on the list, and Ana's snapshot hides him.
    expect: {badges: 2, dinners: 2, waits: 0, errors: 0, violations: 0}
scripts:
  count-twice: |
    -- say: {fan} begins, and counts {badges} backstage guests
    BEGIN \; SELECT count(*) AS badges FROM guests WHERE pass = 'backstage';
    -- say: {fan} counts them again and gets {dinners}
    SELECT count(*) AS dinners FROM guests WHERE pass = 'backstage';
    -- say: {fan} orders {badges} badges and {dinners} dinners
    INSERT INTO orders VALUES (:fan, :badges, :dinners) \; COMMIT;
  lock-and-count: |
    -- say: {fan} begins, and locks the {rows} backstage guests
    BEGIN \; SELECT name FROM guests WHERE pass = 'backstage' FOR SHARE;
    -- say: {fan} counts {badges} backstage guests
    SELECT count(*) AS badges FROM guests WHERE pass = 'backstage';
    -- say: {fan} counts them again and gets {dinners}
    SELECT count(*) AS dinners FROM guests WHERE pass = 'backstage';
    -- say: {fan} orders {badges} badges and {dinners} dinners
    INSERT INTO orders VALUES (:fan, :badges, :dinners) \; COMMIT;
  join-the-list: |
    -- say: {fan} joins the backstage list and commits
    -- say blocked: {fan} tries to join the list and must wait for {blocker}
    INSERT INTO guests VALUES (:fan, 'backstage');
