title: Is it enough to retry the statement that failed?
engine: mysql
fans:
  - {name: Ana, wants: [12A, 12B]}
  - {name: Ben, wants: [12B, 12A]}
order:
  - Ana
  - Ben
  - Ana
  - Ben
  - {leave: Ana}
  - ask: Ana has changed her mind, so both seats are free. What will Ben get?
    choices: {Both seats: {tickets: 2}, One seat: {tickets: 1}, Nothing: {tickets: 0}}
    reveal: 3
variants:
  one-statement:
    label: Retry the statement
    script: repeat-statement
    intro: Ana and Ben claim a pair from opposite ends. On a deadlock, the code sends the failed statement again.
    closing: A deadlock undoes the whole transaction. What follows runs in autocommit, and MySQL raises no error.
    expect: {tickets: 1, deadlocks: 1, mishaps: {half-pair: 1}}
  from-begin:
    label: Retry from BEGIN
    script: repeat-all
    intro: The same race, but on a deadlock the code starts again from BEGIN.
    closing: Retry the transaction and never the statement. Then a fan gets both seats or neither.
    expect: {tickets: 2, deadlocks: 1, mishaps: 0}
scripts:
  repeat-statement: |
    -- say: {fan} begins, and claims {seat}
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    \label second
    -- say: {fan} claims {seat2}
    -- say 1213: {fan} is aborted ({code}) and loses {seat}
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat2 AND state = 'free';
    \on-error 1213 goto second
    \if-none give-up
    -- say: {fan} commits, with a ticket for {rows} of the 2 seats
    INSERT INTO tickets (seat, fan) SELECT id, fan FROM seats WHERE fan = :fan \; COMMIT;
  repeat-all: |
    -- say: {fan} begins, and claims {seat}
    BEGIN \; UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} claims {seat2}
    -- say 1213: {fan} is aborted ({code}) and loses {seat}
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat2 AND state = 'free';
    \if-none give-up
    -- say: {fan} commits, with a ticket for {rows} of the 2 seats
    INSERT INTO tickets (seat, fan) SELECT id, fan FROM seats WHERE fan = :fan \; COMMIT;
