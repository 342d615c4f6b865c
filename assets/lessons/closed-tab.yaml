title: Ana closes her tab. What happens to 12A?
values:
  Ben's tickets: SELECT count(*) FROM tickets WHERE fan = 'Ben'
variants:
  no-timeout:
    label: No timeout
    script: queue
    fans:
      - {name: Ana, wants: [12A], script: lock-and-ask}
      - {name: Ben, wants: [12A]}
      - {name: Cy, wants: [12A]}
    intro: It is 8:00. The app keeps a transaction open while a fan fills in the card form.
    order:
      - Ana
      - Ben
      - Cy
      - ask: Ana's tab is closed, but the app's connection is not. What ends the queue?
        choices: {A timeout: {errors: {min: 1}}, Only losing that connection: {errors: 0, Ben's tickets: 1}}
        reveal: 2
      - {clock: "9:00"}
      - {crash: Ana}
    closing: If a lock waits on a person who leaves, it lasts until somebody cuts the connection.
    expect: {tickets: 1, oversold: 0, Ben's tickets: 1, waits: 2, errors: 0}
  idle-timeout:
    label: Idle transaction timeout
    script: queue-behind-timeout
    fans:
      - {name: Ana, wants: [12A], script: lock-with-timeout}
      - {name: Ben, wants: [12A]}
      - {name: Cy, wants: [12A]}
    intro: The app is the same, but it now sets idle_in_transaction_session_timeout.
    order:
      - Ana
      - Ana
      - Ben
      - Cy
      - ask: Nobody is going to step in this time. What ends the queue?
        choices: {Nothing: {stalled: {min: 1}}, The server ends Ana's session: {errors: 1, Ben's tickets: 1}}
        reveal: 1
      - {wait: Ben}
      - {finish: Ben}
    closing: Set this timeout everywhere as a safety net, and use a hold for anything that waits on a person.
    expect: {tickets: 1, oversold: 0, Ben's tickets: 1, waits: 2, errors: 1}
scripts:
  lock-and-ask: |
    -- say: {fan} locks {seat}, sees the card form and closes the tab
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} comes back after all and presses Pay
    \await pay
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  lock-with-timeout: |
    -- say: {fan} begins a transaction that may sit idle for {idle} at most
    BEGIN \; SELECT set_config('idle_in_transaction_session_timeout', '3s', true) AS idle;
    -- say: {fan} locks {seat}, sees the card form and closes the tab
    SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} reopens the page, far too late, and presses Pay
    \await pay
    -- say: {fan} marks {seat} sold
    -- say 25P03: {fan} learns that the server ended the session ({code})
    -- say 08006: {fan} finds the connection closed ({code})
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  queue: |
    -- say: {fan} locks {seat} at last
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} queues for {seat} behind {blocker}
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  queue-behind-timeout: |
    -- say: the server ends the idle session, and {fan} locks {seat}
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} queues for {seat} behind {blocker}
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
