title: Two fans want the same pair. Who wins?
fans:
  - {name: Ana, wants: [12A, 12B]}
  - {name: Ben, wants: [12B, 12A]}
rules:
  a fan gets both seats or neither: SELECT fan FROM tickets GROUP BY fan HAVING count(*) <> 2
variants:
  pair-as-clicked:
    label: Lock as clicked
    script: as-clicked
    intro: Ana clicks 12A and then 12B. Ben clicks the same two seats from the other end.
    order:
      - Ana
      - Ben
      - Ana
      - Ben
      - ask: Each is waiting for the other. Who gives way?
        choices:
          Neither: {stalled: 2}
          The server aborts one: {errors: {40P01: 1}}
          The server aborts both: {errors: {40P01: 2}}
        reveal: 1
    closing: Click order is safe only until two orders cross. Each deadlock then costs a wait and a retry.
    expect: {tickets: 2, oversold: 0, deadlocks: 1, retries: 1, errors: {40P01: 1}, violations: 0}
  ring:
    label: Three in a ring
    script: as-clicked
    fans:
      - {name: Ana, wants: [12A, 12B]}
      - {name: Ben, wants: [12B, 12C]}
      - {name: Cy, wants: [12C, 12A]}
    intro: Three fans want three different pairs, and no two of them share more than one seat.
    order:
      - Ana
      - Ben
      - Cy
      - Ana
      - Ben
      - Cy
      - ask: All three are waiting. How many must the server abort?
        choices: {One: {errors: 1}, Two: {errors: 2}, All three: {errors: 3}}
        reveal: 1
    closing: A cycle can be any length, so checking transactions two at a time will not find it.
    expect: {tickets: 2, oversold: 0, deadlocks: 1, retries: 1, errors: {40P01: 1}, violations: 0}
  pair-in-order:
    label: Lock in seat order
    script: lower-first
    intro: Ana and Ben still click from opposite ends, but the code now locks the lower seat first.
    order:
      - Ana
      - ask: Ben clicked 12B first. Can the two still end up waiting for each other?
        choices: {"Yes": {deadlocks: {min: 1}}, "No": {deadlocks: 0}}
        reveal: 1
      - Ben
      - Ana
      - Ana
      - Ana
    closing: Take locks in one agreed order whenever a transaction needs more than one.
    expect: {tickets: 2, oversold: 0, deadlocks: 0, retries: 0, waits: 1, errors: 0, violations: 0}
scripts:
  as-clicked: |
    -- say: {fan} begins by locking {seat}, and wants {seat2} next
    -- say none: {fan} finds {seat} sold
    -- say blocked: {fan} starts over, and waits for {blocker} on {seat}
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} gets the lock on {seat2}
    -- say none: {fan} finds {seat2} sold
    -- say blocked: {fan} keeps {seat} locked and waits for {blocker} on {seat2}
    -- say 40P01: {fan} is aborted to break the cycle ({code})
    SELECT state FROM seats WHERE id = :seat2 AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} marks {seat} and {seat2} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id IN (:seat, :seat2);
    -- say: {fan} commits both tickets
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan) \; COMMIT;
  lower-first: |
    -- say: {fan} locks the lower seat first, which is {id}
    -- say none: {fan} finds the lower seat sold
    -- say blocked: {fan} starts at {target} too, and waits with nothing locked
    BEGIN \; SELECT id FROM seats WHERE id = least(:seat, :seat2) AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} locks {id} as well, with nobody in the way
    -- say none: {fan} finds the higher seat sold
    SELECT id FROM seats WHERE id = greatest(:seat, :seat2) AND state = 'free' FOR UPDATE;
    \if-none give-up
    -- say: {fan} marks {seat} and {seat2} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id IN (:seat, :seat2);
    -- say: {fan} commits both tickets
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan) \; COMMIT;
