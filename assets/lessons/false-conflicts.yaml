title: How much should one version cover?
setup: |
  CREATE TABLE orders (id integer PRIMARY KEY, max_items integer NOT NULL, version integer NOT NULL);
  CREATE TABLE lines (item text PRIMARY KEY, qty integer NOT NULL, version integer NOT NULL, views integer NOT NULL);
  INSERT INTO orders VALUES (1, 6, 0);
  INSERT INTO lines VALUES ('cola', 2, 0, 0), ('popcorn', 2, 0, 0);
show: [orders, lines]
vars: {more: 1}
fans:
  - {name: Ana, vars: {item: cola}}
  - {name: Ben, vars: {item: popcorn}}
rules:
  the order stays within its limit: SELECT 1 FROM orders WHERE max_items < (SELECT sum(qty) FROM lines)
values:
  items ordered: SELECT sum(qty) FROM lines
variants:
  whole-order:
    label: One version an order
    script: order-version
    intro: Ana and Ben share one snack order, with one version. Each adds an item to a different line.
    order:
      - Ana
      - Ben
      - Ana
      - Ana
      - ask: Nobody has touched Ben's line. Does his edit go through?
        choices: {At once: {retries: 0}, Only after a retry: {retries: {min: 1}}}
        reveal: 1
      - Ben
    closing: When people edit separate parts, a wide version makes edits retry that never clashed.
    expect: {retries: 1, items ordered: 6, violations: 0}
  xmin:
    label: xmin as the version
    show: [lines]
    fans:
      - {name: Ana, script: line-xmin, vars: {item: cola}}
      - {name: Tracker, script: count-a-view, vars: {item: cola}}
    intro: Ana borrows xmin, the id of the row's last writer, as a version. A tracker counts page views.
    order:
      - Ana
      - Tracker
      - ask: The quantity is just as Ana read it. Does her edit go through?
        choices: {At once: {retries: 0}, Only after a retry: {retries: {min: 1}}}
        reveal: 1
      - Ana
    closing: xmin needs no column, but every write moves it, so avoid it where unrelated writes touch the row.
    expect: {retries: 1, items ordered: 5, violations: 0}
  per-line:
    label: One version a line
    script: line-version
    show: [lines]
    fans:
      - {name: Ana, vars: {item: cola}}
      - {name: Ben, vars: {item: popcorn}}
      - {name: Tracker, script: count-a-view, vars: {item: cola}}
    intro: Each line now has a version column of its own, which only real edits raise.
    order:
      - Ana
      - Ben
      - Tracker
      - ask: Ana and Ben will each write their own line. Who will have to retry?
        choices: {Nobody: {retries: 0}, One of them: {retries: 1}, Both: {retries: 2}}
        reveal: 2
      - Ana
      - Ben
    closing: Give each line a version when no rule ties the lines together.
    expect: {retries: 0, items ordered: 6, violations: 0}
  per-line-limit:
    label: Per line, near the limit
    script: line-version
    vars: {more: 2}
    intro: The order has four items and may have six. Ana and Ben each add two, with a version on each line.
    order:
      - Ana
      - Ben
      - ask: Each saw room for two more. Will the order stay within its limit of six?
        choices: {"Yes": {items ordered: {max: 6}}, "No": {items ordered: {min: 7}}}
        reveal: 2
      - Ana
      - Ben
    closing: Narrow versions fail when a rule covers the total, since no one line's version guards it.
    expect: {retries: 0, items ordered: 8, violations: {the order stays within its limit: 1}}
  whole-order-limit:
    label: Per order, near the limit
    script: order-version
    vars: {more: 2}
    intro: The order has four items and may have six. Ana and Ben each add two, with one version for the order.
    order:
      - Ana
      - Ben
      - Ana
      - Ana
      - ask: Ben's line is untouched again. Will he get to add his two?
        choices: {"Yes": {items ordered: 8}, "No": {items ordered: 6}}
        reveal: 2
      - Ben
    closing: Make a version as wide as the rule that it guards, and no wider.
    expect: {retries: 1, items ordered: 6, violations: 0}
scripts:
  order-version: |
    -- say: {fan} sees room for {more} more, with the order at version {version}
    -- say none: {fan} finds no room for {more} more
    SELECT version FROM orders WHERE id = 1 AND max_items >= :more + (SELECT sum(qty) FROM lines);
    \if-none give-up
    -- say: {fan} finds the order still at version {version} and raises it
    -- say none: {fan} changes {rows} rows, as the order is past version {version}
    BEGIN \; UPDATE orders SET version = version + 1 WHERE id = 1 AND version = :version;
    \if-none retry
    -- say: {fan} adds {more} to the {item} line and commits
    UPDATE lines SET qty = qty + :more WHERE item = :item \; COMMIT;
  line-version: |
    -- say: {fan} sees room for {more} more, with {item} at version {version}
    -- say none: {fan} finds no room for {more} more
    SELECT version FROM lines WHERE item = :item
       AND (SELECT max_items FROM orders) >= :more + (SELECT sum(qty) FROM lines);
    \if-none give-up
    -- say: {fan} finds {item} still at version {version} and adds {more}
    -- say none: {fan} changes {rows} rows, as {item} is past version {version}
    UPDATE lines SET qty = qty + :more, version = version + 1 WHERE item = :item AND version = :version;
    \if-none retry
  line-xmin: |
    -- say: {fan} reads the {item} line: quantity {qty}, xmin {xmin}
    SELECT qty, xmin FROM lines WHERE item = :item;
    -- say: {fan} finds xmin still at {xmin} and adds {more} to the {item} line
    -- say none: {fan} changes {rows} rows, as xmin is no longer {xmin}
    UPDATE lines SET qty = :qty + :more WHERE item = :item AND xmin = :xmin;
    \if-none retry
  count-a-view: |
    -- say: {fan} counts a view of the {item} line and changes nothing else
    UPDATE lines SET views = views + 1 WHERE item = :item;
