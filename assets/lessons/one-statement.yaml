title: Is one careful UPDATE enough?
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12A]}
values:
  Ana's seats: SELECT count(*) FROM seats WHERE state = 'sold' AND fan = 'Ana'
variants:
  count-ignored:
    label: Row count ignored
    script: carry-on
    intro: Nobody reads first. Each fan sends one UPDATE that sells 12A only while it is free.
    order:
      - Ana
      - Ben
      - Ana
      - ask: Ben's UPDATE changed nothing. Does he get a ticket?
        choices: {"Yes": {tickets: 2}, "No": {tickets: 1}}
        reveal: 1
      - Ben
    closing: Changing no rows is not an error, so code that only watches for errors will sell twice.
    expect: {tickets: 2, oversold: 1, waits: 1, errors: 0, Ana's seats: 1}
  count-checked:
    label: Row count checked
    script: believe-the-count
    intro: The UPDATE is the same, but the code now looks at how many rows it changed.
    order:
      - Ana
      - Ben
      - ask: 12A was free when Ben's UPDATE began. How many rows will it change?
        choices: {None: {tickets: 1}, One: {tickets: 2}}
        reveal: 1
      - Ana
    closing: Use one statement when the whole rule fits in its WHERE clause, and always read its row count.
    expect: {tickets: 1, oversold: 0, waits: 1, errors: 0, Ana's seats: 1}
scripts:
  carry-on: |
    -- say: {fan} claims {seat} while it is free and changes {rows} row
    -- say none: {fan} finds {seat} sold and changes {rows} rows
    -- say blocked: {fan}'s UPDATE waits to see whether {blocker} commits
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    -- say: {fan} sees no error and commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  believe-the-count: |
    -- say: {fan} claims {seat} while it is free and changes {rows} row
    -- say none: {fan} finds {seat} sold and changes {rows} rows
    -- say blocked: {fan}'s UPDATE waits to see whether {blocker} commits
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} commits a ticket
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
