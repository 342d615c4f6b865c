title: Can two guests book one room for one night?
show: [rooms, bookings]
fans:
  - {name: Ana, vars: {room: 101, arrives: "2027-03-05", leaves: "2027-03-08"}}
  - {name: Ben, vars: {room: 101, arrives: "2027-03-07", leaves: "2027-03-09"}}
script: check-then-book
rules:
  one guest a night: |
    SELECT b.id, b.room, b.guest, b.nights FROM bookings b
     WHERE EXISTS (SELECT 1 FROM bookings other WHERE other.id <> b.id AND other.room = b.room AND other.nights && b.nights)
values:
  bookings: SELECT count(*) FROM bookings WHERE room = 101
variants:
  overlap-check:
    label: Check for an overlap
    setup:
      - &hotel |
        CREATE TABLE rooms (number integer PRIMARY KEY, kind text NOT NULL);
        CREATE TABLE bookings (
          id serial PRIMARY KEY,
          room integer NOT NULL REFERENCES rooms,
          guest text NOT NULL,
          nights daterange NOT NULL);
        INSERT INTO rooms VALUES (101, 'sea view'), (102, 'garden');
        INSERT INTO bookings (room, guest, nights) VALUES (102, 'Cy', '[2027-03-04,2027-03-10)');
    intro: Ana wants room 101 from 5 to 8 March, and Ben from 7 to 9 March. Each looks for an overlap before booking.
    order:
      - Ana
      - Ben
      - ask: Both found room 101 free. Who sleeps in 101 on 7 March?
        choices: {Neither: {bookings: 0}, One of them: {bookings: 1}, Both: {bookings: 2}}
        reveal: 4
      - Ana
      - Ben
      - Ana
      - Ben
    closing: A check cannot see a booking that is not yet committed, and there is no row to lock for a free night.
    expect: {bookings: 2, waits: 0, errors: 0, violations: {one guest a night: 2}}
  exclusion:
    label: Exclusion constraint
    setup:
      - *hotel
      - |
        CREATE EXTENSION IF NOT EXISTS btree_gist;
        ALTER TABLE bookings ADD CONSTRAINT no_overlap EXCLUDE USING gist (room WITH =, nights WITH &&);
    intro: The same guests run the same SQL, but a constraint now forbids overlapping nights in one room.
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ana's booking is not yet committed. What happens to Ben's?
        choices:
          It goes through: {bookings: 2}
          It fails at once: {waits: 0, errors: 1}
          It waits and then fails: {waits: 1, errors: 1}
        reveal: 2
      - Ben
      - Ana
    closing: Choose an exclusion constraint when rows must not overlap, as a unique key only stops equal ones.
    expect: {bookings: 1, waits: 1, errors: {23P01: 1}, violations: 0}
scripts:
  check-then-book: |
    -- say: {fan} finds no booking of room {room} between {arrives} and {leaves}
    -- say none: {fan} finds room {room} taken on one of those nights
    BEGIN \;
    SELECT number FROM rooms WHERE number = :room AND NOT EXISTS (
      SELECT 1 FROM bookings WHERE room = :room AND nights && daterange(:arrives::date, :leaves::date));
    \if-none give-up
    -- say: {fan} adds a booking of room {room}, not yet committed
    -- say blocked: {fan} waits at the constraint, to see whether the other booking commits
    -- say 23P01: {fan} is refused, as the nights overlap ({code})
    INSERT INTO bookings (room, guest, nights) VALUES (:room, :fan, daterange(:arrives::date, :leaves::date));
    \on-error 23P01 goto taken
    -- say: {fan} commits the booking
    COMMIT;
    \goto end
    \label taken
    -- say: {fan} rolls back, and is told that the room is taken
    ROLLBACK;
    \label end
