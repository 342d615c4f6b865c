title: What time is it after a lock wait?
setup: ALTER TABLE tickets ADD issued timestamptz NOT NULL DEFAULT clock_timestamp()
vars: {secs: 2.5}
fans:
  - {name: Ana, wants: [12A]}
  - {name: Report, wants: [12A], script: slow-report}
order:
  - Ana
  - Report
  - Ana
  - Report
  - ask: Ana asked in time, but her hold ran out while she waited. Does her check pass?
    choices: {"Yes": {tickets: 1}, "No": {tickets: 0}}
    reveal: 1
  - Report
rules:
  no sale after its hold ends: SELECT 1 FROM tickets t JOIN seats s ON s.id = t.seat WHERE t.issued > s.held_until
variants:
  now:
    label: now()
    script: pay-by-now
    intro: Ana has a very short hold, and her payment checks it against now(). A slow report gets in her way.
    closing: now() is when the transaction began, so it misleads when a deadline can pass during a wait.
    expect: {tickets: 1, oversold: 0, waits: 1, expiries: 1, violations: {no sale after its hold ends: 1}}
  clock-in-update:
    label: clock_timestamp() alone
    script: pay-by-clock
    intro: The same UPDATE now checks the hold against clock_timestamp(), which keeps moving.
    closing: A moving clock is not enough, since the WHERE is not run again if the row was only locked.
    expect: {tickets: 1, oversold: 0, waits: 1, expiries: 1, violations: {no sale after its hold ends: 1}}
  lock-then-clock:
    label: Lock, then read the clock
    script: lock-then-clock
    order:
      - Ana
      - Report
      - Ana
      - Report
      - ask: Ana asked in time, but her hold ran out while she waited. Does her check pass?
        choices: {"Yes": {tickets: 1}, "No": {tickets: 0}}
        reveal: 2
      - Report
    intro: Ana now locks the row in one statement, and checks clock_timestamp() in the next.
    closing: When a deadline must be exact, do the waiting first and read clock_timestamp() afterwards.
    expect: {tickets: 0, waits: 1, expiries: 1, violations: 0}
scripts:
  slow-report: |
    -- say: {fan} locks {seat} to read it, and changes nothing
    BEGIN \; SELECT state FROM seats WHERE id = :seat FOR SHARE;
    -- say: {fan} keeps its lock and takes its time
    SELECT pg_sleep_until(held_until + '0.3s') FROM seats WHERE id = :seat;
    -- say: {fan} commits
    COMMIT;
  pay-by-now: |
    -- say: {fan} holds {seat} for {secs} seconds
    UPDATE seats SET state = 'held', fan = :fan, held_until = now() + :secs * interval '1s' WHERE id = :seat;
    -- say: {fan}'s check passes, as now() stood still during the wait
    -- say none: {fan} is refused, as the hold is over
    -- say blocked: {fan} pays in time, but the UPDATE must wait for {blocker}
    BEGIN \; UPDATE seats SET state = 'sold' WHERE id = :seat AND fan = :fan AND held_until > now();
    \if-none give-up
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  pay-by-clock: |
    -- say: {fan} holds {seat} for {secs} seconds
    UPDATE seats SET state = 'held', fan = :fan, held_until = now() + :secs * interval '1s' WHERE id = :seat;
    -- say: {fan}'s UPDATE goes ahead, as it read the clock before the wait
    -- say none: {fan} is refused, as the hold is over
    -- say blocked: {fan} pays in time, but the UPDATE must wait for {blocker}
    BEGIN \; UPDATE seats SET state = 'sold' WHERE id = :seat AND fan = :fan AND held_until > clock_timestamp();
    \if-none give-up
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  lock-then-clock: |
    -- say: {fan} holds {seat} for {secs} seconds
    UPDATE seats SET state = 'held', fan = :fan, held_until = now() + :secs * interval '1s' WHERE id = :seat;
    -- say: {fan} gets the lock, and has yet to read the clock
    -- say blocked: {fan} pays in time, but must wait for {blocker} to get the lock
    BEGIN \; SELECT state FROM seats WHERE id = :seat FOR UPDATE;
    -- say: {fan} reads the clock and finds the hold still good
    -- say none: {fan} reads the clock after the wait and is refused
    UPDATE seats SET state = 'sold' WHERE id = :seat AND fan = :fan AND held_until > clock_timestamp();
    \if-none give-up
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
