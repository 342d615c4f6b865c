talk: One seat, two tickets, in ten minutes
parts:
  - slide: One seat, two tickets
    text: |
      Two fans press **Buy** at the same moment. The code checks that a seat is left, and still sells it twice.

      Everything that follows runs on a real database.
    notes: Ask who has written "check, then write" this month. Most hands go up.
  - lesson: on-sale
    variants: [read-then-write]
    notes: Let the room guess before you start the crowd. Point at a red seat, and promise to slow it down.
  - lesson: last-seat
    variants: [read-then-write, row-lock, conditional-update]
    notes: Stop where Ben's read turns stale. Nobody waits and nothing fails, which is why tests miss it. Then show two cures.
  - lesson: just-add-begin
    variants: [read-committed]
    notes: Somebody will have said "use a transaction". This is the answer.
  - explore: last-seat
    notes: Each cell is one order of the same four statements. A test that runs one fan after the other sees only the good ones.
  - slide: What to take home
    text: |
      - A value that you have read is already old.
      - `BEGIN` alone does not protect it.
      - Put the check in the `UPDATE`, and count the rows that changed.
      - If the check does not fit there, read with `FOR UPDATE`.
