title: How hot is too hot?
lab: true
stock: 1000
pool: 16
retries: 1000
vars: {think: 20ms}
figures: [attempts, ceiling]
variants:
  cool:
    label: λt = 0.05, optimistic
    crowd: {size: 8, over: 3200ms, script: optimistic, pace: eager, seed: 2}
    intro: Fans come at λ = 2.5 a second, and each takes t = 20 ms from reading the counter to writing it.
    question: How often will two of them overlap?
    closing: While λt is under 0.1 conflicts are rare, and a version check is the cheaper way.
    expect: {tickets: 8, oversold: 0}
  hot-optimistic:
    label: λt = 0.8, optimistic
    crowd: {size: 120, over: 3s, script: optimistic, pace: eager, seed: 2}
    intro: Fans now come at λ = 40 a second, and each still takes t = 20 ms.
    question: The row could serve 50 a second. How many attempts will 120 sales take?
    closing: As λt nears 1, most attempts are thrown away, and the retries cause further conflicts.
    expect: {tickets: 120, oversold: 0, retries: {min: 20}}
  hot-locking:
    label: λt = 0.8, locking
    crowd: {size: 120, over: 3s, script: locking, seed: 2}
    intro: The same 40 fans a second now lock the counter for their 20 ms.
    question: No attempt will be wasted. Does that raise the ceiling?
    closing: A lock turns retries into waits. The ceiling is 1/t either way, so shorten t or split the row.
    expect: {tickets: 120, oversold: 0, retries: 0, waits: {min: 1}}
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
