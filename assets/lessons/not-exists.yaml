title: Is one INSERT … WHERE NOT EXISTS enough?
split: true
script: if-absent
fans:
  - {name: Ana, wants: [12A]}
  - {name: Ben, wants: [12A]}
variants:
  not-exists:
    label: WHERE NOT EXISTS
    intro: The check and the write are one statement, in autocommit. The commit that follows it is shown as a step.
    order:
      - Ana
      - ask: Ana's INSERT has run, and is about to commit. Will Ben's find her ticket?
        choices: {"Yes": {tickets: 1}, "No": {tickets: 2}}
        reveal: 1
      - Ben
      - Ana
      - Ben
    closing: NOT EXISTS sees only committed rows and locks nothing, so one statement can still sell a seat twice.
    expect: {tickets: 2, oversold: 1, waits: 0, errors: 0}
  on-conflict:
    label: Unique key, ON CONFLICT
    setup: ALTER TABLE tickets ADD UNIQUE (seat)
    script: let-the-key-decide
    intro: Now tickets has a unique key on the seat, and the INSERT leaves the check to that key.
    order:
      - Ana
      - ask: Ana's ticket is not committed yet. What happens to Ben's INSERT?
        choices:
          It adds a second ticket: {tickets: 2}
          It fails: {errors: {min: 1}}
          It waits and adds nothing: {waits: 1, tickets: 1, errors: 0}
        reveal: 2
      - Ben
      - Ana
    closing: Choose a unique key where you can, since it also sees rows that are not yet committed.
    expect: {tickets: 1, oversold: 0, waits: 1, errors: 0}
  serializable:
    label: Serializable
    isolation: serializable
    intro: There is no key, and the statement is the first one again. The server now watches what each fan reads.
    order:
      - Ana
      - Ben
      - ask: Both have inserted a ticket for 12A. Can both commit?
        choices: {"Yes": {errors: 0}, "No": {errors: {min: 1}}}
        reveal: 2
      - Ana
      - Ben
    closing: Choose serializable when no key can state the rule, and be ready to retry.
    expect: {tickets: 1, oversold: 0, retries: 1, errors: {40001: 1}}
scripts:
  if-absent: |
    -- say uncommitted: {fan} sees no ticket for {seat} and inserts one, which is not yet committed
    -- say none: {fan} sees a ticket for {seat}, and inserts nothing
    -- say: {fan}'s ticket is committed
    -- say 40001: {fan} is refused ({code}), as {seat} now has a ticket
    INSERT INTO tickets (seat, fan) SELECT :seat, :fan
     WHERE NOT EXISTS (SELECT 1 FROM tickets WHERE seat = :seat);
    \if-none give-up
  let-the-key-decide: |
    -- say uncommitted: {fan} inserts a ticket for {seat}, which is not yet committed
    -- say blocked: {fan} meets {blocker}'s uncommitted ticket in the unique key, and waits
    -- say none: {fan} finds {seat} taken, and inserts nothing
    -- say: {fan}'s ticket is committed
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) ON CONFLICT (seat) DO NOTHING;
    \if-none give-up
