scripts:
  - read-then-write
  - row-lock
  - version-check
  - conditional-update
  - nowait
  - skip-locked
  - hold-then-pay
  - pair-as-clicked
  - pair-in-order
chapters:
  The race:
    - on-sale
