title: Is a gentler lock a safer start?
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12A]}
variants:
  share-first:
    label: FOR SHARE, then UPDATE
    script: share-then-write
    intro: Ana and Ben each check 12A under a share lock, and mean to buy it if it is free.
    order:
      - Ana
      - Ben
      - ask: There is only one row, and both have a lock on it. Who gets to write?
        choices:
          Each in turn: {tickets: 2}
          "One, after a deadlock": {tickets: 1, deadlocks: 1}
          Neither: {tickets: 0}
        reveal: 3
      - Ana
      - Ben
    closing: A share lock is a trap when two who have it go on to write, since each needs the other to let go.
    expect: {tickets: 1, oversold: 0, deadlocks: 1, retries: 1, errors: {40P01: 1}}
  update-first:
    label: FOR UPDATE from the start
    script: lock-then-write
    intro: Ana and Ben each check 12A under the lock that they will need to buy it.
    order:
      - Ana
      - Ben
      - ask: Ben is waiting already. Can he get in the way of Ana's write?
        choices: {"Yes": {deadlocks: {min: 1}}, "No": {deadlocks: 0}}
        reveal: 1
      - Ana
      - Ana
    closing: If you may write a row, take the lock for writing when you first read it.
    expect: {tickets: 1, oversold: 0, deadlocks: 0, retries: 0, waits: 1, errors: 0}
scripts:
  share-then-write: |
    -- say: {fan} takes a share lock on {seat} and finds it {state}
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} starts over, and waits for {blocker}'s write
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR SHARE;
    \if-none give-up
    -- say: {fan} can now mark {seat} sold
    -- say blocked: {fan} cannot write until {blocker}'s share lock ends
    -- say 40P01: {fan} is aborted to break the cycle ({code})
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  lock-then-write: |
    -- say: {fan} locks {seat} FOR UPDATE and finds it {state}
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} waits for {blocker}, with nothing locked yet
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} needs no stronger lock, and marks {seat} sold at once
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
