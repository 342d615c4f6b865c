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
    - last-seat
    - just-add-begin
    - lock-first
    - check-after
    - one-statement
    - unique-ticket
    - not-exists
    - write-skew
    - false-conflicts
    - hotel-nights
  Isolation:
    - dirty-read
    - non-repeatable-read
    - phantom
    - read-skew
  Locks and deadlocks:
    - share-or-exclusive
    - wait-fail-skip
    - seat-pair
    - share-upgrade
    - foreign-key
    - advisory-lock
    - alter-table
  Holds and payment:
    - holds-expire
    - late-payment
    - frozen-clock
    - pay-under-lock
    - closed-tab
    - pool-deadlock
    - double-email
  Hot rows:
    - retry-storm
    - hybrid
    - sharded-counter
    - any-seat
    - print-queue
    - queue-the-writes
    - how-hot
    - cup-final
  MySQL, Redis and replicas:
    - two-detectors
    - mysql-isolation
    - gap-locks
    - false-sell-out
    - half-a-pair
    - redis-lock
    - paused-holder
    - key-is-not-the-row
    - redlock
    - redis-stock
    - replica
  Challenges:
    - sell-it-twice
    - mend-the-sale
    - below-zero
    - count-the-rows
    - make-a-deadlock
    - mend-the-deadlock
    - pay-too-late
    - mend-the-hold
    - split-the-pair
    - last-two-spaces
    - mend-the-rule
    - mend-the-counter
