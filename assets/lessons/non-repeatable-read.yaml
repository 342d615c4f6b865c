title: Can the price change while Ana pays?
show: [prices, receipts]
setup: |
  CREATE TABLE prices (section varchar(20) PRIMARY KEY, price integer NOT NULL);
  CREATE TABLE receipts (fan varchar(20) PRIMARY KEY, quoted integer NOT NULL, charged integer NOT NULL);
  INSERT INTO prices VALUES ('stalls', 40);
fans:
  - {name: Ana, script: quote-then-charge}
  - {name: Ben, script: raise-the-price}
order:
  - Ana
  - Ben
  - ask: Ana is still in her transaction. What price does she read now?
    choices: {"40": {charged: 40}, "60": {charged: 60}}
    reveal: 1
  - Ana
  - Ana
rules:
  charged as quoted: SELECT 1 FROM receipts WHERE charged <> quoted
values:
  quoted: SELECT quoted FROM receipts
  charged: SELECT charged FROM receipts
variants:
  read-committed:
    label: Read committed
    intro: Ana's checkout reads the price twice in one transaction, to quote it and to charge it. Ben sets the prices.
    closing: That is a non-repeatable read. At read committed, each statement sees what has been committed by then.
    expect: {quoted: 40, charged: 60, waits: 0, violations: {charged as quoted: 1}}
  repeatable-read:
    label: Repeatable read
    isolation: repeatable read
    intro: The SQL is the same, but Ana's first read now takes a snapshot for her whole transaction.
    closing: Choose repeatable read when your reads must agree with each other. Nobody has to wait.
    expect: {quoted: 40, charged: 40, waits: 0, errors: 0, violations: 0}
  for-share:
    label: FOR SHARE
    fans:
      - {name: Ana, script: lock-the-price}
      - {name: Ben, script: raise-the-price}
    intro: Back at read committed, Ana takes a share lock on the price as she first reads it.
    closing: Choose FOR SHARE when the row itself must not change until you commit. Writers then wait for you.
    expect: {quoted: 40, charged: 40, waits: 1, errors: 0, violations: 0}
scripts:
  quote-then-charge: |
    -- say: {fan} begins, and is quoted a price of {quoted}
    BEGIN \; SELECT price AS quoted FROM prices WHERE section = 'stalls';
    -- say: {fan} reads the price again and gets {price}
    SELECT price FROM prices WHERE section = 'stalls';
    -- say: {fan} was quoted {quoted} and is charged {price}
    INSERT INTO receipts VALUES (:fan, :quoted, :price) \; COMMIT;
  lock-the-price: |
    -- say: {fan} begins, locks the row and is quoted a price of {quoted}
    BEGIN \; SELECT price AS quoted FROM prices WHERE section = 'stalls' FOR SHARE;
    -- say: {fan} reads the price again and gets {price}
    SELECT price FROM prices WHERE section = 'stalls';
    -- say: {fan} was quoted {quoted} and is charged {price}
    INSERT INTO receipts VALUES (:fan, :quoted, :price) \; COMMIT;
  raise-the-price: |
    -- say: {fan} raises the price to 60 and commits
    -- say blocked: {fan} tries to raise the price and must wait for {blocker}
    UPDATE prices SET price = 60 WHERE section = 'stalls';
