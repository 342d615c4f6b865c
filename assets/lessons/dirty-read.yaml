title: Can Ben see a sale that never happens?
stock: 1
show: [events, signs]
setup: CREATE TABLE signs (fan varchar(20) PRIMARY KEY, seats_left integer NOT NULL);
fans:
  - {name: Ana, script: card-declined}
  - {name: Ben, script: put-up-a-sign}
order:
  - Ana
  - ask: Ana has not committed. How many seats does Ben see?
    choices: {0 left: {seats on the sign: 0}, 1 left: {seats on the sign: 1}}
    reveal: 1
  - Ben
  - Ana
  - Ben
rules:
  the sign is right: SELECT 1 FROM signs, events WHERE signs.seats_left <> events.seats_left
values:
  seats on the sign: SELECT seats_left FROM signs
variants:
  mysql-uncommitted:
    label: MySQL, read uncommitted
    engine: mysql
    isolation: read uncommitted
    intro: Ana is buying the last seat, and her card will be declined. Ben writes the sign that says how many are left.
    closing: That is a dirty read. Ben saw a write that was never committed, so do not decide anything at this level.
    expect: {seats on the sign: 0, waits: 0, violations: {the sign is right: 1}}
  mysql-committed:
    label: MySQL, read committed
    engine: mysql
    isolation: read committed
    intro: The same steps on MySQL, one level up.
    closing: From read committed up, a reader gets the last committed value, and here does not even wait for it.
    expect: {seats on the sign: 1, waits: 0, violations: 0}
  postgres-uncommitted:
    label: PostgreSQL, read uncommitted
    engine: postgres
    isolation: read uncommitted
    intro: The same steps on PostgreSQL, which is asked for read uncommitted.
    closing: PostgreSQL accepts the name and gives you read committed. It has no dirty reads at any level.
    expect: {seats on the sign: 1, waits: 0, violations: 0}
scripts:
  card-declined: |
    -- say: {fan} takes the last seat off the counter, and has not committed
    BEGIN \; UPDATE events SET seats_left = seats_left - 1 WHERE id = 1;
    -- say: {fan}'s card is declined, and the sale is rolled back
    ROLLBACK;
  put-up-a-sign: |
    -- say: {fan} reads the counter and sees {seats_left} left
    -- say blocked: {fan} tries to read the counter and must wait for {blocker}
    BEGIN \; SELECT seats_left FROM events WHERE id = 1;
    -- say: {fan} puts up a sign that says {seats_left} left
    INSERT INTO signs VALUES (:fan, :seats_left) \; COMMIT;
