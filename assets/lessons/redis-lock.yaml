title: Whose lock are you releasing?
clock: {start: "8:00", speed: 0}
variants:
  del:
    label: Release by DEL
    fans:
      - {name: Ana, wants: [12A], script: look-and-del}
      - {name: Ben, wants: [12A], script: buy}
      - {name: Cy, wants: [12A], script: buy}
    intro: Three app servers guard 12A with a Redis key that lasts 30 s. Ana is only looking, and is slow about it.
    order: &late-release
      - Ana
      - {clock: 40s}
      - Ben
      - Ben
      - ask: Ben has the lock, and Ana is about to release hers. Can Cy then get it?
        choices: {"Yes": {tickets: 2}, "No": {tickets: 1}}
        reveal: 2
      - Ana
      - Cy
      - Cy
    closing: A bare DEL removes whichever lock is there, and by then it may be somebody else's.
    expect: {tickets: 2, oversold: 1}
  lua:
    label: Release by Lua
    fans:
      - {name: Ana, wants: [12A], script: look-and-check}
      - {name: Ben, wants: [12A], script: buy}
      - {name: Cy, wants: [12A], script: buy}
    intro: Ana is just as slow, but her release is a Lua script that deletes the key only if it is hers.
    order: *late-release
    closing: Put a token in the key, and compare and delete in one script.
    expect: {tickets: 1, oversold: 0}
  failover:
    label: A failover
    redis: {replica: true}
    script: buy
    fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
    intro: Redis now has a replica, which is told of each write a moment after it is made.
    order:
      - {pause: replica}
      - Ana
      - Ana
      - {fail-over: redis}
      - ask: Ana got her lock from the server that died. Can Ben get one too?
        choices: {"Yes": {tickets: 2}, "No": {tickets: 1}}
        reveal: 1
      - Ben
      - Ben
    closing: Replication is asynchronous, so a failover can give one lock to two. The row must have the last word.
    expect: {tickets: 2, oversold: 1}
scripts:
  look-and-del: |
    -- say: {fan} takes the Redis lock on {seat}, for 30 s
    \redis SET lock::seat :fan NX PX 30000
    \if-none give-up
    -- say: {fan} deletes the key, without asking whose it is
    \redis DEL lock::seat
  look-and-check: |
    -- say: {fan} takes the Redis lock on {seat}, for 30 s
    \redis SET lock::seat :fan NX PX 30000
    \if-none give-up
    -- say: {fan} releases the lock, if it is still {fan}'s. Keys deleted: {reply}
    \redis EVAL "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0" 1 lock::seat :fan
  buy: |
    -- say: {fan} takes the Redis lock on {seat}, for 30 s
    -- say none: {fan} finds the Redis lock on {seat} taken
    \redis SET lock::seat :fan NX PX 30000
    \if-none give-up
    -- say: {fan} reads {seat} and finds it free
    -- say none: {fan} reads {seat} and finds it sold
    SELECT state FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} trusts the lock, and buys {seat}
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
    -- say: {fan} releases the lock, if it is still {fan}'s. Keys deleted: {reply}
    \redis EVAL "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0" 1 lock::seat :fan
