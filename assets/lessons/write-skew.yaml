title: Can two correct sales break one rule?
setup: |
  ALTER TABLE seats ADD wheelchair boolean NOT NULL DEFAULT false;
  UPDATE seats SET wheelchair = true WHERE id IN ('12A', '12F');
  CREATE TABLE sections (name text PRIMARY KEY, version integer NOT NULL);
  INSERT INTO sections VALUES ('wheelchair', 0);
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12F]}
rules:
  one space stays free: SELECT 1 FROM seats WHERE wheelchair AND state = 'free' HAVING count(*) = 0
accept: [false-sell-out]
variants:
  row-versions:
    label: A version on each seat
    script: seat-version
    intro: 12A and 12F are wheelchair spaces, and one must always stay free. Ana and Ben want one each.
    order:
      - Ana
      - Ana
      - Ben
      - Ben
      - ask: Both saw two free spaces, and each checks a seat's version. Does a space stay free?
        choices: {"Yes": {violations: 0}, "No": {violations: {min: 1}}}
        reveal: 4
      - Ana
      - Ben
      - Ana
      - Ben
      - {focus: order}
      - {say: "Each counted the spaces before the other took one. That is write skew."}
      - {focus: all}
    closing: A version guards one row, so it is not enough when a rule spans rows that different fans write.
    expect: {tickets: 2, oversold: 0, retries: 0, waits: 0, violations: {one space stays free: 1}}
  serializable:
    label: Serializable
    script: seat-version
    isolation: serializable
    intro: One of 12A and 12F must stay free. The SQL is the same, but it now runs as serializable.
    order:
      - Ana
      - Ana
      - Ben
      - Ben
      - Ana
      - Ben
      - ask: They wrote different rows, and nobody waited. Can both commit?
        choices: {"Yes": {errors: 0}, "No": {errors: {min: 1}}}
        reveal: 2
      - Ana
      - Ben
    closing: Choose serializable when you cannot list every rule that spans rows, and can retry.
    expect: {tickets: 1, retries: 1, waits: 0, errors: {40001: 1}, violations: 0}
  shared-version:
    label: One shared version
    script: section-version
    show: [seats, sections]
    intro: One of 12A and 12F must stay free. Every sale of either must now raise one shared version.
    order:
      - Ana
      - Ana
      - Ben
      - Ben
      - Ana
      - Ana
      - Ana
      - ask: Nobody has touched 12F. Does Ben's check pass?
        choices: {"Yes": {retries: 0}, "No": {retries: {min: 1}}}
        reveal: 1
      - Ben
    closing: Share a version when you know which rows a rule spans, so that rivals meet on one row.
    expect: {tickets: 1, retries: 1, errors: 0, violations: 0}
scripts:
  seat-version: |
    -- say: {fan} reads {seat} as free, at version {version}
    BEGIN \; SELECT version FROM seats WHERE id = :seat AND state = 'free';
    -- say: {fan} counts {spaces} free spaces, so one can be sold
    -- say none: {fan} finds no space to spare
    SELECT count(*) AS spaces FROM seats WHERE wheelchair AND state = 'free' HAVING count(*) > 1;
    \if-none give-up
    -- say: {fan} finds {seat} still at version {version} and marks it sold
    -- say none: {fan} changes {rows} rows, as the version is no longer {version}
    -- say 40001: {fan} is refused ({code}), as the count of free spaces has changed
    UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat AND version = :version;
    \if-none retry
    -- say: {fan} commits a ticket for {seat}
    -- say 40001: {fan} is refused ({code}), as the count of free spaces has changed
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  section-version: |
    -- say: {fan} reads the shared version, which is {version}
    BEGIN \; SELECT version FROM sections WHERE name = 'wheelchair';
    -- say: {fan} counts {spaces} free spaces, so one can be sold
    -- say none: {fan} finds no space to spare
    SELECT count(*) AS spaces FROM seats WHERE wheelchair AND state = 'free' HAVING count(*) > 1;
    \if-none give-up
    -- say: {fan} finds the shared version still at {version} and raises it
    -- say none: {fan} changes {rows} rows, as the version is no longer {version}
    UPDATE sections SET version = version + 1 WHERE name = 'wheelchair' AND version = :version;
    \if-none retry
    -- say: {fan} marks {seat} sold
    UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat;
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
