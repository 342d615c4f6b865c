title: Can two true numbers make a false total?
show: [stock, reports]
setup: |
  CREATE TABLE stock (place varchar(20) PRIMARY KEY, seats integer NOT NULL);
  CREATE TABLE reports (fan varchar(20) PRIMARY KEY, total integer NOT NULL);
  INSERT INTO stock VALUES ('door', 50), ('online', 50);
fans:
  - {name: Ana, script: one-by-one}
  - {name: Ben, script: move-ten}
order:
  - Ana
  - Ben
  - ask: Ana saw 50 seats online. How many will she see at the door?
    choices: {"40": {reported: 90}, "50": {reported: 100}, "60": {reported: 110}}
    reveal: 1
  - Ana
  - Ana
rules:
  the report adds up: SELECT 1 FROM reports WHERE total <> (SELECT sum(seats) FROM stock)
values:
  reported: SELECT total FROM reports
variants:
  read-committed:
    label: Read committed
    intro: 100 seats are on sale, half online and half at the door. Ana adds them up while Ben moves ten across.
    closing: That is read skew. Ana read one row before Ben's commit and the other after it.
    expect: {reported: 110, waits: 0, violations: {the report adds up: 1}}
  repeatable-read:
    label: Repeatable read
    isolation: repeatable read
    intro: The SQL is the same, but both of Ana's reads now come from one snapshot.
    closing: Choose repeatable read for a report or a backup that takes many statements. It is old, but it adds up.
    expect: {reported: 100, waits: 0, errors: 0, violations: 0}
  one-statement:
    label: One statement
    fans:
      - {name: Ana, script: all-at-once}
      - {name: Ben, script: move-ten}
    intro: Back at read committed, Ana reads both rows in one statement.
    order:
      - ask: Ana reads both rows in one statement. Can Ben's move fall between them?
        choices: {"Yes": {violations: {min: 1}}, "No": {violations: 0}}
        reveal: 1
      - Ana
      - Ben
      - Ana
    closing: Choose one statement when you can. Even at read committed, it reads from a single snapshot.
    expect: {reported: 100, waits: 0, errors: 0, violations: 0}
scripts:
  one-by-one: |
    -- say: {fan} begins, and reads {online} seats online
    BEGIN \; SELECT seats AS online FROM stock WHERE place = 'online';
    -- say: {fan} reads {door} seats at the door
    SELECT seats AS door FROM stock WHERE place = 'door';
    -- say: {fan} reports a total of {online} + {door}
    INSERT INTO reports VALUES (:fan, :online + :door) \; COMMIT;
  all-at-once: |
    -- say: {fan} reads both rows at once, which add up to {total}
    BEGIN \; SELECT sum(seats) AS total FROM stock;
    -- say: {fan} reports a total of {total}
    INSERT INTO reports VALUES (:fan, :total) \; COMMIT;
  move-ten: |
    -- say: {fan} moves 10 seats from online to the door, and commits both rows at once
    -- say blocked: {fan} tries to move 10 seats and must wait for {blocker}
    BEGIN \;
    UPDATE stock SET seats = seats - 10 WHERE place = 'online' \;
    UPDATE stock SET seats = seats + 10 WHERE place = 'door' \;
    COMMIT;
