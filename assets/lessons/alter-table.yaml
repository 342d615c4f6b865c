title: Can one new column stop the box office?
setup: CREATE TABLE reports (sold bigint)
show: [seats]
values:
  sold while the report ran: SELECT coalesce(max(sold), 0) FROM reports
  columns added: SELECT count(*) FROM pg_attribute WHERE attrelid = 'seats'::regclass AND attname = 'price'
variants:
  no-timeout:
    label: ALTER TABLE, no limit
    fans:
      - {name: Report, script: report}
      - {name: Migration, script: migrate}
      - {name: Ana, wants: [12A], script: look-and-buy}
    intro: A long report is reading the seats when a migration comes to add a column.
    order:
      - Report
      - Migration
      - ask: Ana only wants a plain SELECT, and the migration has no lock yet. Must she wait?
        choices: {"Yes": {waits: 2, sold while the report ran: 0}, "No": {sold while the report ran: 1}}
        reveal: 1
      - {finish: Ana}
      - Report
    closing: Behind a long transaction even an instant ALTER is an outage, since all who come later queue behind it.
    expect: {tickets: 1, waits: 2, errors: 0, sold while the report ran: 0, columns added: 1}
  lock-timeout:
    label: With a lock_timeout
    fans:
      - {name: Report, script: report}
      - {name: Migration, script: migrate-politely}
      - {name: Ana, wants: [12A], script: look-and-buy}
    intro: The same long report, but the migration sets a lock_timeout and is ready to try again.
    order:
      - Report
      - Migration
      - Migration
      - Ana
      - ask: The report is nowhere near done. What can get Ana moving?
        choices:
          Only the end of the report: {sold while the report ran: 0}
          The migration gives up: {sold while the report ran: 1, errors: {55P03: 1}}
        reveal: 1
      - {wait: Migration}
      - {finish: Ana}
      - Report
      - Migration
    closing: Give every migration on a live table a short lock_timeout, and retry it.
    expect: {tickets: 1, waits: 2, errors: {55P03: 1}, sold while the report ran: 1, columns added: 1}
scripts:
  report: |
    -- say: {fan} reads all {seats} seats and leaves its transaction open
    BEGIN \; SELECT count(*) AS seats FROM seats;
    -- say: {fan} commits at last
    INSERT INTO reports SELECT count(*) FROM tickets \; COMMIT;
  migrate: |
    -- say: {fan} adds its column in an instant
    -- say blocked: {fan} needs the whole table to itself, and waits for {blocker}
    ALTER TABLE seats ADD price integer;
  migrate-politely: |
    \on own
    -- say: {fan} will wait at most {lock_timeout} for any lock
    SET lock_timeout = '2s' \; SHOW lock_timeout;
    \label again
    -- say: {fan} tries again and adds its column in an instant
    -- say blocked: {fan} needs the whole table to itself, and waits for {blocker}
    -- say 55P03: {fan} leaves the queue after {lock_timeout} ({code})
    ALTER TABLE seats ADD price integer;
    \on-error 55P03 goto again
  look-and-buy: |
    -- say: {fan} gets to read {seat}
    -- say blocked: {fan}'s plain SELECT has to queue behind {blocker}
    SELECT state FROM seats WHERE id = :seat;
    -- say: {fan} marks {seat} sold
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
