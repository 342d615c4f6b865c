title: Can a lock cover a seat that does not exist?
engine: mysql
venue: numbered
isolation: repeatable read
setup: |
  DELETE FROM seats WHERE id IN ('15', '27');
  -- Rebuilt, so that no trace of the deleted rows is left in the index.
  ALTER TABLE seats ADD number int, FORCE;
  UPDATE seats SET number = id
values:
  seats: SELECT count(*) FROM seats
fans:
  - {name: Ana, script: range-by-key}
  - {name: Ben, wants: ["15"], script: add-seat}
  - {name: Cy, wants: ["27"], script: add-seat}
order:
  - {focus: map}
  - Ana
  - ask: Ben will add seat 15 and Cy seat 27. Who will have to wait?
    choices: {Neither: {waits: 0}, One of them: {waits: 1}, Both: {waits: 2}}
    reveal: 2
  - Ben
  - Cy
  - {focus: all}
  - Ana
variants:
  primary-key:
    label: By the key
    intro: Seats 15 and 27 have no rows yet. Ana locks every seat from 10 to 20, by the primary key.
    closing: At repeatable read, InnoDB locks the gaps in a range, so that no row can appear in it.
    expect: {waits: 1, errors: 0}
  no-index:
    label: With no index
    fans:
      - {name: Ana, script: range-by-scan}
      - {name: Ben, wants: ["15"], script: add-seat}
      - {name: Cy, wants: ["27"], script: add-seat}
    intro: Ana locks the same range, by a column that has no index.
    closing: InnoDB locks what it reads and not what it returns. With no index that is the whole table.
    expect: {waits: 2, errors: 0}
  read-committed:
    label: Read committed
    isolation: read committed
    intro: Ana locks the range by its key again, at read committed.
    closing: Read committed takes no gap locks for a search, and in return lets new rows appear in the range.
    expect: {waits: 0, errors: 0}
scripts:
  range-by-key: |
    -- say: {fan} locks the {rows} seats from 10 to 20
    BEGIN \; SELECT id FROM seats WHERE id BETWEEN '10' AND '20' FOR UPDATE;
    -- say: {fan} commits
    COMMIT;
  range-by-scan: |
    -- say: {fan} asks to lock the {rows} seats from 10 to 20, with no index to find them
    BEGIN \; SELECT id FROM seats WHERE number BETWEEN 10 AND 20 FOR UPDATE;
    -- say: {fan} commits
    COMMIT;
  add-seat: |
    -- say: {fan} adds seat {seat}
    -- say blocked: {fan} tries to add seat {seat}, and waits for {blocker}'s lock on {target}
    INSERT INTO seats (id, number) VALUES (:seat, :seat);
