title: How many writes does it take to sell ten tickets?
stock: 10
crowd: {size: 1000, over: 0, pace: lock-step}
figures: [writes]
variants:
  version-check:
    label: Version check
    script: read-and-check
    intro: A thousand fans want ten tickets. In each round they all read the counter, and then they all write.
    question:
      ask: Each round has one winner, and every loser tries again. How many writes will be sent?
      choices:
        "1,000 at most": {writes: {max: 1000}}
        "1,001 to 5,000": {writes: {min: 1001, max: 5000}}
        "Over 5,000": {writes: {min: 5001}}
    closing: Leave optimism to quiet rows. On a hot one, every sale sends the whole crowd round again.
    expect: {tickets: 10, oversold: 0, writes: 9955}
  conditional-update:
    label: Conditional update
    script: take-one
    intro: The same thousand fans now put the rule in the WHERE clause, and read nothing first.
    question:
      ask: Nobody holds a stale version this time. How many writes will be sent?
      choices:
        "1,000 at most": {writes: {max: 1000}}
        "1,001 to 5,000": {writes: {min: 1001, max: 5000}}
        "Over 5,000": {writes: {min: 5001}}
    closing: When the rule fits in one statement, each fan needs one write, however large the crowd.
    expect: {tickets: 10, oversold: 0, writes: 1000, retries: 0}
scripts:
  read-and-check: |
    SELECT seats_left, version FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    UPDATE events SET seats_left = :seats_left - 1, version = version + 1 WHERE id = 1 AND version = :version;
    \if-none retry
    INSERT INTO tickets (fan) VALUES (:fan);
  take-one: |
    UPDATE events SET seats_left = seats_left - 1 WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    INSERT INTO tickets (fan) VALUES (:fan);
