title: What if the fans never touch the hot row?
stock: 80
pool: 16
vars: {think: 75ms}
figures: [waits]
variants:
  direct:
    label: Everybody writes
    crowd: {size: 80, over: 2s, script: buy}
    intro: Within two seconds, 80 fans buy from one counter, and each keeps it locked for 75 ms.
    question:
      ask: The fans come three times as fast as the row can serve them. Will they queue for its lock?
      choices: {"Yes": {waits: {min: 1}}, "No": {waits: 0}}
    closing: A queue forms anyway. Left to itself it forms in the lock table and the pool, where it does most harm.
    expect: {tickets: 80, oversold: 0, waits: {min: 1}}
  one-consumer:
    label: One consumer, in batches
    setup: CREATE TABLE requests (id serial PRIMARY KEY, state text NOT NULL DEFAULT 'asked', fan text NOT NULL)
    crowd: {size: 80, over: 2s, script: ask-and-wait, worker: confirm-in-batches}
    show: [requests]
    draw: {requests: [asked, confirmed]}
    intro: Each fan now only files a request. One clerk applies them to the counter, ten at a time.
    question:
      ask: The counter still changes for every sale. Will anybody wait for a lock?
      choices: {"Yes": {waits: {min: 1}}, "No": {waits: 0}}
    closing: Queue the writes when fans can bear a moment of “confirming”. One writer needs no lock queue.
    expect: {tickets: 80, oversold: 0, waits: 0}
  waiting-room:
    label: A waiting room
    crowd: {size: 80, over: 2s, script: buy, admit: 10}
    intro: The fans write for themselves again, but a waiting room lets in only 10 a second.
    question:
      ask: The row can serve about 13 a second. Will most fans still wait for its lock?
      choices: {"Yes": {waits: {min: 41}}, "No": {waits: {max: 40}}}
    closing: A waiting room keeps λ under what the row can bear, and the wait outside the database.
    expect: {tickets: 80, oversold: 0, busiest-second: {max: 10}}
scripts:
  buy: |
    BEGIN \; UPDATE events SET seats_left = seats_left - 1 WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    \sleep :think
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
  ask-and-wait: |
    INSERT INTO requests (fan) VALUES (:fan) RETURNING id AS request;
    \label again
    \sleep 200ms confirming
    SELECT 1 FROM requests WHERE id = :request AND state = 'confirmed';
    \if-none goto again
  confirm-in-batches: |
    \label again
    \sleep 400ms resting
    WITH batch AS (UPDATE requests SET state = 'confirmed' WHERE id IN
           (SELECT id FROM requests WHERE state = 'asked' ORDER BY id LIMIT 10) RETURNING fan),
         issued AS (INSERT INTO tickets (fan) SELECT fan FROM batch)
    UPDATE events SET seats_left = seats_left - (SELECT count(*) FROM batch) WHERE id = 1;
    SELECT 1 FROM events WHERE id = 1 AND seats_left = 0;
    \if-none goto again
