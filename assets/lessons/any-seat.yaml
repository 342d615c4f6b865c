title: Everyone will take any seat. Why do they collide?
venue: theatre
pool: 16
vars: {think: 250ms}
setup: |
  ALTER TABLE seats ADD place serial
crowd: {size: 40, over: 4s, seed: 5}
accept: [other-seat]
figures: [seconds, waits]
variants:
  no-lock:
    label: No lock
    script: first-free
    intro: Forty fans will take any seat, so each asks for the first one that is free.
    question:
      ask: There are four seats for every fan. Can two of them still get the same one?
      choices: {"Yes": {oversold: {min: 1}}, "No": {oversold: 0}}
    closing: The first free row is the same row for everybody, so asking for any seat makes one seat hot.
    expect: {tickets: 40, oversold: {min: 1}}
  for-update:
    label: FOR UPDATE
    script: first-free-locked
    intro: Each fan now locks the first free seat before taking it.
    question:
      ask: There are four seats for every fan. Will anybody have to wait for a lock?
      choices: {"Yes": {waits: {min: 1}}, "No": {waits: 0}}
    closing: A lock on the first free row is correct, and turns the whole crowd into one convoy.
    expect: {tickets: 40, oversold: 0, waits: {min: 10}}
  skip-locked:
    label: SKIP LOCKED
    script: first-unlocked
    intro: Each fan now passes over any seat that somebody else has locked.
    question:
      ask: Each fan skips any locked seat. Will anybody have to wait?
      choices: {"Yes": {waits: {min: 1}}, "No": {waits: 0}}
    closing: Choose SKIP LOCKED whenever any free row will do.
    expect: {tickets: 40, oversold: 0, waits: 0}
scripts:
  first-free: |
    SELECT id AS seat FROM seats WHERE state = 'free' ORDER BY place LIMIT 1;
    \if-none give-up
    \sleep :think
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
  first-free-locked: |
    BEGIN \; SELECT id AS seat FROM seats WHERE state = 'free' ORDER BY place LIMIT 1 FOR UPDATE;
    \if-none give-up
    \sleep :think
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  first-unlocked: |
    BEGIN \; SELECT id AS seat FROM seats WHERE state = 'free' ORDER BY place LIMIT 1 FOR UPDATE SKIP LOCKED;
    \if-none give-up
    \sleep :think
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
