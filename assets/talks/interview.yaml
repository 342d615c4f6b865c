talk: "The interview question: design ticket booking"
path: true
parts:
  - slide: Design a ticket booking system
    text: |
      An interviewer listens for five things:

      1. The race that sells a seat twice
      2. Three cures, and what each costs
      3. Holds, and payments that come late
      4. Deadlock
      5. A row that everybody wants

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
  - slide: Holds and payment
    text: |
      Paying takes minutes, and a lock should last for milliseconds.

      A **hold** is a value in the seat's row, with an end time. It keeps the seat, and keeps no lock.
  - lesson: pay-under-lock
    variants: [under-lock]
  - lesson: holds-expire
    variants: [taken-over]
  - late-payment
  - slide: Deadlock
    text: |
      A fan who buys two seats takes two locks.

      Two such fans can each hold what the other needs.
  - lesson: seat-pair
    variants: [pair-as-clicked, pair-in-order]
  - slide: A hot row
    text: |
      With standing tickets, every sale changes the same counter.

      That row takes one writer at a time, however many servers you add.
  - lesson: sharded-counter
    variants: [one-row, sixteen-rows, try-another]
  - remedies: Which remedy, and when?
    rows:
      - {remedy: "Read, then write", when: Nobody else can write in between., lesson: last-seat, variant: read-then-write}
      - {remedy: Conditional update, when: The whole rule fits in one WHERE clause., lesson: last-seat, variant: conditional-update}
      - {remedy: Row lock, when: "Clashes are common, and the transaction is short.", lesson: last-seat, variant: row-lock}
      - {remedy: Version check, when: "Clashes are rare, and a retry is cheap.", lesson: last-seat, variant: version-check}
      - {remedy: Hold that ends, when: A person or a payment sets the pace., lesson: holds-expire, variant: taken-over}
      - {remedy: Check the owner, when: A payment can outlast its hold. Have a refund ready., lesson: late-payment, variant: owner-check}
      - {remedy: Lock in one order, when: A transaction needs more than one lock., lesson: seat-pair, variant: pair-in-order}
      - {remedy: Shard the counter, when: One row cannot sell fast enough., lesson: sharded-counter, variant: try-another}
