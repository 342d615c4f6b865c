title: Can you sell every seat, and no more?
intro: Three fans want the last two seats. The version check never oversells, and yet something is wrong.
challenge:
  you: repair
  goal: Sell both seats and leave the counter at 0, in every order.
  win: {tickets: 2, seats left: 0}
  alone: {tickets: 1, seats left: 1}
  cases:
    one seat is left for Dee and Eli:
      stock: 1
      fans: [{name: Dee}, {name: Eli}]
      setup:
        postgres: |
          CREATE TABLE taken_back (fan text);
          CREATE FUNCTION note_it() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO taken_back VALUES (OLD.fan); RETURN NULL; END $$;
          CREATE TRIGGER noted AFTER UPDATE OF fan OR DELETE ON tickets FOR EACH ROW EXECUTE FUNCTION note_it();
        mysql: |
          CREATE TABLE taken_back (fan text);
          CREATE TRIGGER changed AFTER UPDATE ON tickets FOR EACH ROW INSERT INTO taken_back VALUES (OLD.fan);
          CREATE TRIGGER deleted AFTER DELETE ON tickets FOR EACH ROW INSERT INTO taken_back VALUES (OLD.fan);
      values:
        seats left: SELECT seats_left FROM events
        tickets taken back: SELECT count(*) FROM taken_back
      win: {tickets: 1, seats left: 0, tickets taken back: 0}
    there are seats for everybody:
      stock: 5
      fans: [{name: Dee}, {name: Eli}, {name: Flo}]
      values:
        seats left: SELECT seats_left FROM events
        fans with a ticket: SELECT count(DISTINCT fan) FROM tickets WHERE fan IN ('Dee', 'Eli', 'Flo')
      win: {tickets: 3, seats left: 2, fans with a ticket: 3}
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
