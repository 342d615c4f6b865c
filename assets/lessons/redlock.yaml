title: Are three Redis servers safer than one?
redis: 3
clock: {start: "8:00", speed: 0}
script: majority
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
variants:
  one-dies:
    label: One server dies
    intro: A fan has the lock only if two of three Redis servers grant it, well before the key could expire.
    order:
      - Ana
      - Ana
      - {kill: redis3}
      - ask: One of Ana's three keys is gone. Can Ben get the lock?
        choices: {"Yes": {oversold: {min: 1}}, "No": {oversold: 0}}
        reveal: 1
      - {finish: Ben}
    closing: A majority outlives the loss of one server, which a primary and its replica do not.
    expect: {tickets: 1, oversold: 0}
  holder-freezes:
    label: The holder freezes
    intro: All three servers stay up. This time it is Ana who stops, for 40 s.
    order: &freeze
      - Ana
      - Ana
      - {freeze: Ana}
      - {clock: 40s}
      - {finish: Ben}
      - {wake: Ana}
      - ask: Ana had a majority in good time. Is her write safe?
        choices: {"Yes": {oversold: 0}, "No": {oversold: {min: 1}}}
        reveal: 1
    closing: More servers guard against a server's failure. They do nothing about a pause in the holder.
    expect: {tickets: 2, oversold: 1}
  row-checks:
    label: The row checks
    script: majority-and-check
    intro: The same freeze, but the write now asks the row whether the seat is still free.
    order: *freeze
    closing: Use a distributed lock to save wasted work, and let the row decide who owns the seat.
    expect: {tickets: 1, oversold: 0}
scripts:
  majority: |
    -- say: {fan} asks all three servers for the lock, and {acks} grant it
    -- say none: {fan} asks the servers for the lock, and none grants it
    \redis-all SET lock::seat :fan NX PX 30000
    -- say: {fan} has a majority after {elapsed_ms} ms, and reads {seat} as free
    -- say none: {fan} may not buy {seat}
    SELECT state FROM seats WHERE id = :seat AND state = 'free' AND :acks >= 2 AND :elapsed_ms < 15000;
    \if-none give-up
    -- say: {fan} trusts the lock, and buys {seat}
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
  majority-and-check: |
    -- say: {fan} asks all three servers for the lock, and {acks} grant it
    -- say none: {fan} asks the servers for the lock, and none grants it
    \redis-all SET lock::seat :fan NX PX 30000
    -- say: {fan} has a majority after {elapsed_ms} ms, and reads {seat} as free
    -- say none: {fan} may not buy {seat}
    SELECT state FROM seats WHERE id = :seat AND state = 'free' AND :acks >= 2 AND :elapsed_ms < 15000;
    \if-none give-up
    -- say: {fan} marks {seat} sold, as it is still free
    -- say none: {fan} changes no row, as {seat} is no longer free
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} gets a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
