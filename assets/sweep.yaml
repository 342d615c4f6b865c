# The contention lab's three strategies. It sets the crowd, :t and :exponential for each point.
# An exponential window is drawn from the fan's name, so that a retry takes as long again.
title: The contention lab
venue: theatre
pool: 60
retries: 10000
vars: {t: 20, exponential: false}
crowd: {pace: eager, seed: 11}
variants:
  once: {script: optimistic, retries: 0, pool: 16}
  again: {script: optimistic, pool: 16}
  locking: {script: locking}
scripts:
  optimistic: |
    SELECT version, round((:t * CASE WHEN :exponential THEN -ln((hashtext(:fan) + 2147483649) / 4294967297.0) ELSE 1 END)::numeric, 3) || 'ms' AS window
      FROM seats WHERE id = :seat;
    \sleep :window
    UPDATE seats SET version = version + 1 WHERE id = :seat AND version = :version;
    \if-none retry
  locking: |
    BEGIN;
    SELECT round((:t * CASE WHEN :exponential THEN -ln((hashtext(:fan) + 2147483649) / 4294967297.0) ELSE 1 END)::numeric, 3) || 'ms' AS window
      FROM seats WHERE id = :seat FOR UPDATE;
    \sleep :window
    UPDATE seats SET version = version + 1 WHERE id = :seat \; COMMIT;
