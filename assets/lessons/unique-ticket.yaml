title: What stops a sale when the code is wrong?
script: careless
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12A]}
variants:
  no-key:
    label: No unique key
    intro: The code reads and then writes, with no lock and no version. The tickets table has no rule of its own.
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ben is about to insert a second ticket for 12A. Will the server object?
        choices: {"Yes": {errors: {min: 1}}, "No": {errors: 0}}
        reveal: 1
      - Ben
    closing: Without a constraint, one careless path through the code is enough to sell a seat twice.
    expect: {tickets: 2, oversold: 1, errors: 0}
  unique-key:
    label: Unique key on the seat
    setup: ALTER TABLE tickets ADD UNIQUE (seat)
    intro: The code is as careless as before, but tickets now has a unique key on the seat.
    order:
      - Ana
      - Ben
      - Ana
      - Ben
      - ask: Ana's ticket is not committed yet. What happens to Ben's when it is?
        choices:
          It goes in as well: {tickets: 2}
          It fails with an error: {errors: {23505: 1}}
          It is dropped quietly: {tickets: 1, errors: 0}
        reveal: 1
      - Ana
    closing: Add a unique key whatever else you do, since it also binds code that nobody has written yet.
    expect: {tickets: 1, oversold: 0, waits: 1, errors: {23505: 1}}
  on-conflict:
    label: ON CONFLICT DO NOTHING
    setup: ALTER TABLE tickets ADD UNIQUE (seat)
    script: let-the-key-decide
    intro: The key stays, and the INSERT now says what to do about a duplicate.
    order:
      - Ana
      - Ben
      - ask: Ana is about to commit. Will Ben get an error?
        choices: {"Yes": {errors: {min: 1}}, "No": {errors: 0}}
        reveal: 1
      - Ana
    closing: Choose ON CONFLICT when losing is routine and should not abort the transaction.
    expect: {tickets: 1, oversold: 0, waits: 1, errors: 0}
scripts:
  careless: |
    -- say: {fan} reads {seat} and finds it {state}
    -- say none: {fan} finds {seat} sold
    BEGIN \; SELECT state FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} inserts a ticket for {seat}, and the server accepts it
    -- say blocked: {fan}'s INSERT meets the same key and waits for {blocker}
    -- say 23505: {fan}'s ticket is refused as a duplicate ({code})
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
    -- say: {fan} marks {seat} sold and commits
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; COMMIT;
  let-the-key-decide: |
    -- say: {fan} inserts a ticket for {seat} without reading first
    -- say none: {fan} inserts {rows} rows, with no error
    -- say blocked: {fan}'s INSERT meets the same key and waits for {blocker}
    BEGIN \; INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) ON CONFLICT (seat) DO NOTHING;
    \if-none give-up
    -- say: {fan} marks {seat} sold and commits
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat \; COMMIT;
