title: Can editing a show stop its sales?
setup: |
  CREATE TABLE shows (id integer PRIMARY KEY, name text NOT NULL, doors text NOT NULL);
  INSERT INTO shows VALUES (1, 'Hamlet', '19:00');
  ALTER TABLE tickets ADD show_id integer REFERENCES shows;
show: [shows, tickets]
order:
  - Manager
  - ask: Ana only inserts a ticket, in another table. Must she wait?
    choices: {"Yes": {waits: {min: 1}}, "No": {waits: 0}}
    reveal: 1
  - Ana
  - Manager
  - Manager
values:
  shows moved: SELECT count(*) FROM shows WHERE doors = '19:30'
variants:
  for-update:
    label: FOR UPDATE
    fans:
      - {name: Manager, script: edit-for-update}
      - {name: Ana, wants: [12A], script: buy}
    intro: Every ticket has a foreign key to its show. A manager locks the show to change when the doors open.
    closing: FOR UPDATE on a parent row stops every new child, since each needs a FOR KEY SHARE lock on it.
    expect: {tickets: 1, waits: 1, shows moved: 1}
  for-no-key-update:
    label: FOR NO KEY UPDATE
    fans:
      - {name: Manager, script: edit-for-no-key-update}
      - {name: Ana, wants: [12A], script: buy}
    intro: The manager makes the same edit, under a lock that promises to leave the show's key alone.
    closing: Choose FOR NO KEY UPDATE unless you will delete the row or change its key.
    expect: {tickets: 1, waits: 0, shows moved: 1}
scripts:
  edit-for-update: |
    -- say: {fan} locks the row for {name} FOR UPDATE
    BEGIN \; SELECT name FROM shows WHERE id = 1 FOR UPDATE;
    -- say: {fan} moves the doors to {doors} and leaves the key alone
    UPDATE shows SET doors = '19:30' WHERE id = 1 RETURNING doors;
    -- say: {fan} commits, which ends the lock
    COMMIT;
  edit-for-no-key-update: |
    -- say: {fan} locks the row for {name} FOR NO KEY UPDATE
    BEGIN \; SELECT name FROM shows WHERE id = 1 FOR NO KEY UPDATE;
    -- say: {fan} moves the doors to {doors} and leaves the key alone
    UPDATE shows SET doors = '19:30' WHERE id = 1 RETURNING doors;
    -- say: {fan} commits, which ends the lock
    COMMIT;
  buy: |
    -- say: {fan}'s ticket passes its foreign key check and goes in
    -- say blocked: {fan}'s foreign key check waits for {blocker}'s lock on the show
    INSERT INTO tickets (show_id, seat, fan) VALUES (1, :seat, :fan);
