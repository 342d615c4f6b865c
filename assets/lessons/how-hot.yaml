title: How hot is too hot?
lab: true
stock: 1000
pool: 16
retries: 1000
vars: {think: 100ms}
figures: [attempts, ceiling]
variants:
  cool:
    label: λt = 0.05, optimistic
    crowd: {size: 3, over: 6s, script: optimistic, pace: eager, seed: 2}
    intro: Fans come at λ = 0.5 a second, and each takes t = 100 ms from reading the counter to writing it.
    question:
      ask: Three fans come in six seconds, and each takes 100 ms. Will most of them have to retry?
      choices: {"Yes": {retries: {min: 2}}, "No": {retries: {max: 1}}}
    closing: While λt is under 0.1 conflicts are rare, and a version check is the cheaper way.
    expect: {tickets: 3, oversold: 0}
  hot-optimistic:
    label: λt = 0.8, optimistic
    crowd: {size: 48, over: 6s, script: optimistic, pace: eager, seed: 2}
    intro: Fans now come at λ = 8 a second, and each still takes t = 100 ms.
    question:
      ask: The row could serve 10 a second. How many attempts will 48 sales take?
      choices: {Under 58: {attempts: {max: 57}}, 58 or more: {attempts: {min: 58}}}
    closing: As λt nears 1, most attempts are thrown away, and the retries cause further conflicts.
    expect: {tickets: 48, oversold: 0, retries: {min: 10}}
  hot-locking:
    label: λt = 0.8, locking
    crowd: {size: 48, over: 6s, script: locking, seed: 2}
    intro: The same 8 fans a second now lock the counter for their 100 ms.
    question:
      ask: No attempt will be wasted. Can the row now sell more than 10 a second?
      choices: {"Yes": {sales-a-second: {min: 10.1}}, "No": {sales-a-second: {max: 10}}}
    closing: A lock turns retries into waits. The ceiling is 1/t either way, so shorten t or split the row.
    expect: {tickets: 48, oversold: 0, retries: 0, waits: {min: 1}}
scripts:
  optimistic: |
    SELECT seats_left, version FROM events WHERE id = 1;
    \sleep :think
    WITH won AS (UPDATE events SET seats_left = :seats_left - 1, version = version + 1
                  WHERE id = 1 AND version = :version RETURNING 1)
    INSERT INTO tickets (fan) SELECT :fan FROM won;
    \if-none retry
  locking: |
    BEGIN \; SELECT seats_left FROM events WHERE id = 1 FOR UPDATE;
    \sleep :think
    UPDATE events SET seats_left = :seats_left - 1 WHERE id = 1 \; INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
