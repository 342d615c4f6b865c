title: "The table: which level stops which anomaly?"
lab: isolation
variants:
  lost-update:
    label: Lost update
    stock: 1
    show: [events]
    script: read-then-write-counter
    fans: [{name: Ana}, {name: Ben}]
    intro: The table's last two rows are about writes. One seat is left, and both fans read the counter before writing it.
    order:
      - Ana
      - Ben
      - ask: Both saw 1 seat left. How many tickets will there be?
        choices: {None: {tickets: 0}, One: {tickets: 1}, Two: {tickets: 2}}
        reveal: 2
      - Ana
      - Ben
    closing: That is a lost update. Repeatable read stops it on PostgreSQL, but not on MySQL.
    expect: {tickets: 2, oversold: 1, errors: 0}
  write-skew:
    label: Write skew
    show: [stewards]
    setup: |
      CREATE TABLE stewards (name varchar(20) PRIMARY KEY, place varchar(20) NOT NULL);
      INSERT INTO stewards VALUES ('Ana', 'door'), ('Ben', 'door');
    script: take-a-break
    fans: [{name: Ana}, {name: Ben}]
    rules:
      somebody is at the door: SELECT 1 FROM stewards WHERE place = 'door' HAVING count(*) = 0
    intro: Ana and Ben are stewards, and one must stay at the door. Each checks that before taking a break.
    order:
      - Ana
      - Ben
      - ask: Each has counted two, and will write a different row. Who stays?
        choices: {One of them: {violations: 0}, Nobody: {violations: 1}}
        reveal: 2
      - Ana
      - Ben
    closing: That is write skew. On either engine, only serializable stops it.
    expect: {waits: 0, errors: 0, violations: {somebody is at the door: 1}}
scripts:
  read-then-write-counter: |
    -- say: {fan} begins, and sees {seats_left} seat left
    -- say none: {fan} begins, and finds nothing left
    BEGIN \; SELECT seats_left FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    -- say: {fan} buys a seat, having seen {seats_left} left
    -- say blocked: {fan} tries to write the counter and must wait for {blocker}
    UPDATE events SET seats_left = :seats_left - 1 WHERE id = 1 \; INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
  take-a-break: |
    -- say: {fan} begins, and counts {stewards} stewards at the door
    -- say none: {fan} begins, and finds nobody else at the door
    BEGIN \; SELECT count(*) AS stewards FROM stewards WHERE place = 'door' HAVING count(*) > 1;
    \if-none give-up
    -- say: {fan} leaves for a break and commits
    -- say blocked: {fan} tries to leave and must wait for {blocker}
    UPDATE stewards SET place = 'break' WHERE name = :fan \; COMMIT;
