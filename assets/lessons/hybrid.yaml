title: How unlucky can one fan be?
stock: 40
retries: 100
vars: {think: 150ms}
crowd: {size: 40, over: 0, pace: lock-step}
figures: [most-attempts]
variants:
  optimistic:
    label: Always optimistic
    script: hope
    intro: Forty fans want forty tickets from one counter. Each checks the version, and starts again on a conflict.
    question:
      ask: There is a ticket for everyone. How many attempts will the unluckiest fan need?
      choices:
        Up to 3: {most-attempts: {max: 3}}
        4 to 39: {most-attempts: {min: 4, max: 39}}
        40 or more: {most-attempts: {min: 40}}
    closing: Retrying promises that somebody wins each round, and promises nothing to any one fan.
    expect: {tickets: 40, oversold: 0, most-attempts: 40}
  lock-after-two:
    label: Lock after two conflicts
    script: hope-then-lock
    intro: The same fans start out optimistic, but after two conflicts each takes the lock.
    question:
      ask: A fan now locks after two conflicts. How many attempts will the unluckiest need?
      choices:
        Up to 3: {most-attempts: {max: 3}}
        4 to 39: {most-attempts: {min: 4, max: 39}}
        40 or more: {most-attempts: {min: 40}}
    closing: Fall back to a lock when a row is usually quiet and now and then stormed.
    expect: {tickets: 40, oversold: 0, most-attempts: 3}
scripts:
  hope: |
    SELECT seats_left, version FROM events WHERE id = 1 AND seats_left > 0;
    \if-none give-up
    \sleep :think
    UPDATE events SET seats_left = :seats_left - 1, version = version + 1 WHERE id = 1 AND version = :version;
    \if-none retry
    INSERT INTO tickets (fan) VALUES (:fan);
  hope-then-lock: |
    SELECT seats_left, version FROM events WHERE id = 1 AND :attempt <= 2;
    \if-none goto lock
    \sleep :think
    UPDATE events SET seats_left = :seats_left - 1, version = version + 1
     WHERE id = 1 AND version = :version AND seats_left > 0;
    \if-none retry
    INSERT INTO tickets (fan) VALUES (:fan);
    \goto end
    \label lock
    BEGIN \; SELECT seats_left FROM events WHERE id = 1 AND seats_left > 0 FOR UPDATE;
    \if-none give-up
    \sleep :think
    UPDATE events SET seats_left = :seats_left - 1, version = version + 1 WHERE id = 1;
    INSERT INTO tickets (fan) VALUES (:fan) \; COMMIT;
    \label end
