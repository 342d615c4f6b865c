talk: Database concurrency in an hour
path: true
parts:
  - slide: Database concurrency in an hour
    text: |
      1. The race, and three cures
      2. What a transaction does not do
      3. Deadlock
      4. Holds and payment
      5. Hot rows

      You predict each race, and a real database answers.
  - lesson: last-seat
    variants: [read-then-write]
  - sell-it-twice
  - slide: Three cures
    text: |
      Each closes the gap between the read and the write.

      - **Row lock:** the second fan waits
      - **Version check:** the second fan tries again
      - **Conditional update:** one statement checks and writes
  - lesson: last-seat
    variants: [row-lock, version-check, conditional-update]
  - mend-the-sale
  - lesson: unique-ticket
    variants: [unique-key]
    intro: The code reads and then writes with no lock, but tickets has a unique key on the seat.
  - slide: What a transaction does not do
    text: |
      `BEGIN` makes your writes all or nothing.

      Whether what you **read** stays true depends on the isolation level.
  - lesson: just-add-begin
    variants: [read-committed, repeatable-read]
  - last-two-spaces
  - lesson: write-skew
    variants: [row-versions, serializable]
  - slide: Deadlock
    text: |
      A fan who buys two seats takes two locks.

      Two such fans can each hold what the other needs.
  - make-a-deadlock
  - lesson: seat-pair
    variants: [pair-as-clicked, pair-in-order]
  - slide: Holds and payment
    text: |
      Paying takes minutes, and a lock should last for milliseconds.

      A **hold** is a value in the seat's row, with an end time. It keeps the seat, and keeps no lock.
  - lesson: pay-under-lock
    variants: [under-lock, reserve-first]
  - lesson: holds-expire
    variants: [taken-over]
  - late-payment
  - slide: Hot rows
    text: |
      A row takes one writer at a time, however many servers you add.

      So send the fans to different rows.
  - lesson: wait-fail-skip
    variants: [wait, skip-locked]
  - lesson: sharded-counter
    variants: [one-row, sixteen-rows, try-another]
  - remedies: Which remedy, and when?
    rows:
      - {remedy: Conditional update, when: The whole rule fits in one WHERE clause., lesson: last-seat, variant: conditional-update}
      - {remedy: Row lock, when: "Clashes are common, and the transaction is short.", lesson: last-seat, variant: row-lock}
      - {remedy: Version check, when: "Clashes are rare, and a retry is cheap.", lesson: last-seat, variant: version-check}
      - {remedy: Unique key, when: A key can state the rule. Add it to any remedy., lesson: unique-ticket, variant: unique-key}
      - {remedy: Serializable, when: "A rule spans several rows, and you can retry.", lesson: write-skew, variant: serializable}
      - {remedy: Lock in one order, when: A transaction needs more than one lock., lesson: seat-pair, variant: pair-in-order}
      - {remedy: Hold that ends, when: A person or a payment sets the pace., lesson: holds-expire, variant: taken-over}
      - {remedy: Shard the counter, when: One row cannot sell fast enough., lesson: sharded-counter, variant: try-another}
