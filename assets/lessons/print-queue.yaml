title: A worker crashes with a job in hand. Is the job lost?
setup: |
  CREATE TABLE jobs (id text PRIMARY KEY, state text NOT NULL DEFAULT 'waiting', fan text, lease_until timestamptz);
  INSERT INTO jobs (id) VALUES ('12A'), ('12B');
  CREATE TABLE printer_log (job text PRIMARY KEY)
show: [jobs]
draw: {jobs: [waiting, claimed, printed]}
vars: {hold: 1m}
values:
  jobs not printed: SELECT count(*) FROM jobs WHERE state <> 'printed'
figures: [effects]
variants:
  under-lock:
    label: Claim with a lock
    script: lock-a-job
    fans: [{name: Ana}, {name: Ben}]
    intro: Ana and Ben print tickets from a table of jobs. Each keeps its job locked while it works.
    order:
      - Ana
      - Ben
      - {crash: Ana}
      - ask: Ana has crashed with 12A in hand. Who will print it?
        choices: {Nobody: {jobs not printed: {min: 1}}, Ben: {jobs not printed: 0}}
        reveal: 3
    closing: A lock returns the job the moment its worker dies, but ties up a connection for as long as the job takes.
    expect: {jobs not printed: 0, effects: {print: 2}}
  lease:
    label: Claim with a lease
    script: lease-a-job
    fans: &with-sweeper [{name: Ana}, {name: Ben}, {name: Sweeper, script: sweep}]
    intro: A worker now commits a claim that lasts one minute, and a sweeper puts back those that run out.
    order: &crash-late
      - Ana
      - Ana
      - {crash: Ana}
      - ask: Ana printed 12A, and crashed before she could say so. What happens to it?
        choices:
          It is never marked printed: {jobs not printed: 1}
          It is printed again: {effects: {print: 3}}
          It is finished with no second copy: {jobs not printed: 0, effects: {print: 2}}
        reveal: 4
      - {clock: "8:02"}
      - Sweeper
    closing: A lease needs no open transaction and loses no job, but it can run a job twice.
    expect: {jobs not printed: 0, effects: {print: 3}}
  idempotent:
    label: A lease, printing once
    script: lease-and-print-once
    fans: *with-sweeper
    intro: The same lease and the same crash, but the printer now remembers which jobs it has done.
    order: *crash-late
    closing: Any queue may deliver a job twice, so make doing it twice harmless.
    expect: {jobs not printed: 0, effects: {print: 2}}
scripts:
  lock-a-job: |
    \label next
    -- say: {fan} locks the job for {job}
    -- say none: {fan} finds no job left
    BEGIN \; SELECT id AS job FROM jobs WHERE state = 'waiting' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
    \if-none goto end
    -- say: {fan} prints {job}
    \sleep 50ms printing
    \effect print
    -- say: {fan} marks {job} printed and commits
    UPDATE jobs SET state = 'printed', fan = :fan WHERE id = :job \; COMMIT;
    \goto next
    \label end
    -- say: {fan} is done
    ROLLBACK;
  lease-a-job: |
    \label next
    -- say: {fan} claims {job} until {hold_until}
    -- say none: {fan} finds no job left
    WITH one AS MATERIALIZED (SELECT id FROM jobs WHERE state = 'waiting' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
    UPDATE jobs SET state = 'claimed', fan = :fan, lease_until = :hold_until FROM one WHERE jobs.id = one.id
    RETURNING jobs.id AS job;
    \if-none goto end
    -- say: {fan} prints {job}
    \sleep 50ms printing
    \effect print
    -- say: {fan} marks {job} printed
    UPDATE jobs SET state = 'printed' WHERE id = :job AND fan = :fan;
    \goto next
    \label end
  lease-and-print-once: |
    \label next
    -- say: {fan} claims {job} until {hold_until}
    -- say none: {fan} finds no job left
    WITH one AS MATERIALIZED (SELECT id FROM jobs WHERE state = 'waiting' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
    UPDATE jobs SET state = 'claimed', fan = :fan, lease_until = :hold_until FROM one WHERE jobs.id = one.id
    RETURNING jobs.id AS job;
    \if-none goto end
    -- say: {fan} sends {job} to the printer, which logs and prints it
    -- say none: {fan} sends {job} to the printer, which has done it already
    INSERT INTO printer_log VALUES (:job) ON CONFLICT DO NOTHING;
    \if-none goto printed
    \effect print
    \label printed
    -- say: {fan} marks {job} printed
    UPDATE jobs SET state = 'printed' WHERE id = :job AND fan = :fan;
    \goto next
    \label end
  sweep: |
    -- say: {fan} puts {job} back, as its lease has run out
    -- say none: {fan} finds no lease that has run out
    UPDATE jobs SET state = 'waiting', fan = NULL WHERE state = 'claimed' AND lease_until <= :now RETURNING id AS job;
