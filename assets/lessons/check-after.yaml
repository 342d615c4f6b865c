title: Can a version number save 12A?
setup: UPDATE seats SET version = 3 WHERE id = '12A'
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12A]}
order:
  - Ana
  - Ben
  - Ana
  - Ana
  - ask: Ben read version 3 as well. How many rows will his UPDATE change?
    choices: {None: {version of 12A: 4}, One: {version of 12A: 5}}
    reveal: 1
  - Ben
  - Ben
values:
  version of 12A: SELECT version FROM seats WHERE id = '12A'
variants:
  unchecked:
    label: Version not checked
    script: only-count
    intro: Every write adds one to the seat's version. Nobody locks the seat to read it.
    closing: A version that is raised but never compared records the clash and does not stop it.
    expect: {tickets: 2, oversold: 1, retries: 0, version of 12A: 5}
  version-check:
    label: Version in the WHERE
    script: compare-version
    intro: Still nobody locks to read, but each write now names the version that its fan saw.
    closing: Check after when clashes are rare, or when a person thinks between the read and the write.
    expect: {tickets: 1, oversold: 0, retries: 1, waits: 0, version of 12A: 4}
scripts:
  only-count: |
    -- say: {fan} reads {seat} as free, at version {version}
    -- say none: {fan} finds {seat} sold
    BEGIN \; SELECT version FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} changes {rows} row without checking the version, which becomes {made}
    UPDATE seats SET state = 'sold', fan = :fan, version = version + 1
     WHERE id = :seat RETURNING version AS made;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  compare-version: |
    -- say: {fan} reads {seat} as free, at version {version}
    -- say none: {fan} reads again and finds {seat} sold
    BEGIN \; SELECT version FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} marks {seat} sold, which moves it to version {version}
    -- say none: {fan} changes {rows} rows, as {seat} has left version {version}
    UPDATE seats SET state = 'sold', fan = :fan, version = version + 1
     WHERE id = :seat AND version = :version RETURNING version;
    \if-none retry
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
