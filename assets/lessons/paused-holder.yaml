title: What if the holder of a lock just stops for a while?
clock: {start: "8:00", speed: 0}
values:
  fence on 12A: SELECT fence FROM seats WHERE id = '12A'
variants:
  no-fence:
    label: A 40 s freeze
    script: lock-read-write
    setup: &tokens {redis: SET token 32}
    fans: &two [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
    intro: Ana takes a Redis lock that lasts 30 s, and a token from a counter that only goes up.
    order: &freeze
      - Ana
      - Ana
      - Ana
      - {freeze: Ana}
      - {clock: 40s}
      - {finish: Ben}
      - {wake: Ana}
      - ask: Ana still believes that she has the lock. What stops her write?
        choices: {Nothing: {tickets: 2}, A check on the row: {tickets: 1}}
        reveal: 1
    closing: No expiry is long enough. A process can pause between checking its lock and using it.
    expect: {tickets: 2, oversold: 1}
  fenced:
    label: With a fence
    script: lock-read-fenced-write
    setup: *tokens
    fans: *two
    intro: The same freeze, but the row now remembers the highest token, and refuses any lower one.
    order: *freeze
    closing: A fence lets the row refuse a holder whose time has passed. The next variants test how far that goes.
    expect: {tickets: 1, oversold: 0, fence on 12A: 34}
  issued-no-fence:
    label: Tokens, unchecked
    script: read-write
    fans: &issued [{name: Ana, wants: [12A], vars: {token: 33}}, {name: Ben, wants: [12A], vars: {token: 34}}]
    intro: Ana has token 33 and Ben 34, and both believe that they have the lock. Explore tries all six orders.
    order: &both-read
      - Ana
      - Ben
      - ask: Both saw 12A free. Ana writes first, then Ben. How many tickets will there be?
        choices: {None: {tickets: 0}, One: {tickets: 1}, Two: {tickets: 2}}
        reveal: 2
      - Ana
      - Ben
    closing: With no check, four of the six orders sell the seat twice.
    expect: {tickets: 2, oversold: 1}
  issued-write-fence:
    label: Checked at the write
    script: read-fenced-write
    fans: *issued
    intro: The write now checks the token, which is how fencing is usually told.
    order: *both-read
    closing: The tokens arrive in order, so the fence lets both through. Two of the six orders still oversell.
    expect: {tickets: 2, oversold: 1}
  issued-stamp-first:
    label: Stamped before the read
    script: stamp-read-write
    fans: *issued
    intro: Each fan now stamps the row with its token as it reads, and writes only if that stamp is still there.
    order: *both-read
    closing: Fence the read as well as the write. Then none of the six orders oversells.
    expect: {tickets: 1, oversold: 0}
scripts:
  lock-read-write: |
    -- say: {fan} takes the Redis lock on {seat}, for 30 s
    \redis SET lock::seat :fan NX PX 30000
    \if-none give-up
    -- say: {fan} draws token {reply}
    \redis INCR token
    -- say: {fan} reads {seat} and finds it free
    SELECT state FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} buys {seat}, and nothing looks at token {reply}
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
  lock-read-fenced-write: |
    -- say: {fan} takes the Redis lock on {seat}, for 30 s
    \redis SET lock::seat :fan NX PX 30000
    \if-none give-up
    -- say: {fan} draws token {reply}
    \redis INCR token
    -- say: {fan} reads {seat} and finds it free
    SELECT state FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} marks {seat} sold with token {reply}
    -- say none: {fan} is refused by the row, as token {reply} is too old
    UPDATE seats SET state = 'sold', fan = :fan, fence = :reply WHERE id = :seat AND fence < :reply;
    \if-none give-up
    -- say: {fan} gets a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
  read-write: |
    -- say: {fan} reads {seat} as {state}
    SELECT state FROM seats WHERE id = :seat;
    -- say: {fan} buys {seat}, and nothing looks at token {token}
    -- say none: {fan} read that {seat} was sold, and buys nothing
    WITH sale AS (UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND :state = 'free' RETURNING id)
    INSERT INTO tickets (seat, fan) SELECT id, :fan FROM sale;
  read-fenced-write: |
    -- say: {fan} reads {seat} as {state}
    SELECT state FROM seats WHERE id = :seat;
    -- say: {fan} buys {seat}, as token {token} is the highest yet
    -- say none: {fan} is refused {seat}, with token {token}
    WITH sale AS (UPDATE seats SET state = 'sold', fan = :fan, fence = :token
                   WHERE id = :seat AND :state = 'free' AND fence < :token RETURNING id)
    INSERT INTO tickets (seat, fan) SELECT id, :fan FROM sale;
  stamp-read-write: |
    -- say: {fan} stamps {seat} with {token}, and reads it as {state}
    -- say none: {fan} cannot stamp {seat}, which has a higher token than {token}
    UPDATE seats SET fence = :token WHERE id = :seat AND fence < :token RETURNING state;
    -- say: {fan} finds stamp {token} still there, and buys {seat}
    -- say none: {fan} is refused {seat}, with token {token}
    WITH sale AS (UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND :state = 'free' AND fence = :token RETURNING id)
    INSERT INTO tickets (seat, fan) SELECT id, :fan FROM sale;
