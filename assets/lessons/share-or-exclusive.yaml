title: Who has to wait for a reader?
fans:
  - {name: Door, wants: [12A]}
  - {name: Kiosk, wants: [12A]}
  - {name: Ben, wants: [12A], script: buy}
variants:
  for-update:
    label: Screens use FOR UPDATE
    script: screen-for-update
    intro: Two check-in screens need 12A to stay as it is while they show it. Then Ben comes to buy it.
    order:
      - Door
      - ask: Kiosk only wants to look as well. Must it wait?
        choices: {"Yes": {waits: 2}, "No": {waits: {max: 1}}}
        reveal: 1
      - Kiosk
      - Door
      - Ben
      - Kiosk
      - Ben
    closing: When readers are many, an exclusive lock makes them queue for a row that none of them changes.
    expect: {tickets: 1, oversold: 0, waits: 2}
  for-share:
    label: Screens use FOR SHARE
    script: screen-for-share
    intro: The same two screens now lock 12A with FOR SHARE. Then Ben comes to buy it.
    order:
      - Door
      - ask: Kiosk wants to look and Ben wants to buy. Which of them must wait?
        choices: {Neither: {waits: 0}, One of them: {waits: 1}, Both: {waits: 2}}
        reveal: 2
      - Kiosk
      - Ben
      - Kiosk
      - Door
      - Ben
    closing: Choose FOR SHARE when a row must not change under you and you will not change it yourself.
    expect: {tickets: 1, oversold: 0, waits: 1}
  four-modes:
    label: The four row locks
    setup: |
      CREATE TABLE conflicts (asked text PRIMARY KEY, key_share text, share text, no_key_update text, "update" text);
      -- Files one row of the table from the seats that a probe could lock, and counts the ones it could not.
      CREATE FUNCTION note(asked text, locked text[]) RETURNS bigint LANGUAGE sql AS $$
        WITH probe AS (
          SELECT id, CASE WHEN id = ANY (locked) THEN 'ok' ELSE 'waits' END AS answer FROM seats WHERE id <= '12D'
        ), filed AS (
          INSERT INTO conflicts
          SELECT asked, a[1], a[2], a[3], a[4] FROM (SELECT array_agg(answer ORDER BY id) AS a FROM probe) answers
        )
        SELECT count(*) FROM probe WHERE answer = 'waits'
      $$;
    show: [conflicts]
    fans:
      - {name: Ana, script: lock-four-ways}
      - {name: Ben, script: probe-four-ways}
    intro: Ana locks four seats, each in a different mode. Ben tries every mode on them, and skips what would wait.
    order:
      - Ana
      - Ana
      - Ana
      - Ana
      - {focus: map}
      - ask: Ben will try four modes on each of Ana's four locks. How many of the 16 clash?
        choices:
          "4": {pairs that clash: 4}
          "7": {pairs that clash: 7}
          "10": {pairs that clash: 10}
          "16": {pairs that clash: 16}
        reveal: 4
      - {finish: Ben}
      - {focus: all}
    closing: Take the weakest mode that protects you, since each stronger one makes more of the others wait.
    rules:
      the table matches the manual: |
        SELECT * FROM conflicts EXCEPT
        VALUES ('KEY SHARE', 'ok', 'ok', 'ok', 'waits'),
               ('SHARE', 'ok', 'ok', 'waits', 'waits'),
               ('NO KEY UPDATE', 'ok', 'waits', 'waits', 'waits'),
               ('UPDATE', 'waits', 'waits', 'waits', 'waits')
    values:
      pairs that clash: |
        SELECT count(*) FROM conflicts, unnest(ARRAY[key_share, share, no_key_update, "update"]) answer
         WHERE answer = 'waits'
    expect: {pairs that clash: 10, violations: 0, waits: 0}
scripts:
  screen-for-update: |
    -- say: {fan} locks {seat} FOR UPDATE, only to show it
    -- say blocked: {fan} must wait for {blocker}, though neither will change {seat}
    BEGIN \; SELECT state FROM seats WHERE id = :seat FOR UPDATE;
    -- say: {fan} is done, and its lock ends
    COMMIT;
  screen-for-share: |
    -- say: {fan} gets a share lock on {seat} at once and shows it as {state}
    BEGIN \; SELECT state FROM seats WHERE id = :seat FOR SHARE;
    -- say: {fan} is done, and its share lock ends
    COMMIT;
  buy: |
    -- say: {fan} can mark {seat} sold at last
    -- say blocked: {fan} wants to change {seat}, so must wait for every lock on it
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  lock-four-ways: |
    -- say: {fan} locks {id} FOR KEY SHARE, as a foreign key check does
    BEGIN \; SELECT id FROM seats WHERE id = '12A' FOR KEY SHARE;
    -- say: {fan} locks {id} FOR SHARE, as a careful reader does
    SELECT id FROM seats WHERE id = '12B' FOR SHARE;
    -- say: {fan} locks {id} FOR NO KEY UPDATE, as most UPDATEs do
    SELECT id FROM seats WHERE id = '12C' FOR NO KEY UPDATE;
    -- say: {fan} locks {id} FOR UPDATE, as a DELETE does
    SELECT id FROM seats WHERE id = '12D' FOR UPDATE;
    -- say: {fan} commits, and all four locks end together
    COMMIT;
  probe-four-ways: |
    -- say: {fan} tries FOR KEY SHARE, which clashes with {a} of the four locks
    SELECT note('KEY SHARE', ARRAY(SELECT id FROM seats FOR KEY SHARE SKIP LOCKED)) AS a;
    -- say: {fan} tries FOR SHARE, which clashes with {b} of the four
    SELECT note('SHARE', ARRAY(SELECT id FROM seats FOR SHARE SKIP LOCKED)) AS b;
    -- say: {fan} tries FOR NO KEY UPDATE, which clashes with {c} of the four
    SELECT note('NO KEY UPDATE', ARRAY(SELECT id FROM seats FOR NO KEY UPDATE SKIP LOCKED)) AS c;
    -- say: {fan} tries FOR UPDATE, which clashes with {n}. That makes {a} + {b} + {c} + {n}
    SELECT note('UPDATE', ARRAY(SELECT id FROM seats FOR UPDATE SKIP LOCKED)) AS n;
