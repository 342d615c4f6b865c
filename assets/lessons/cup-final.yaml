title: 50,000 fans in ten seconds. Does any seat go twice?
venue: stadium
variants:
  one-statement:
    label: 50,000, one statement each
    script: claim
    crowd: {size: 50000, over: 10s, wants: front, seed: 7}
    intro: The cup final goes on sale. Fifty thousand fans come within ten seconds, and most want the halfway line.
    question:
      ask: They share eight connections. Will any seat be sold twice?
      choices: {"Yes": {oversold: {min: 1}}, "No": {oversold: 0}}
    closing: A stadium is many cool rows. One conditional statement a fan keeps each lock too short to matter.
    expect: {fans: 50000, oversold: 0, tickets: {min: 20000}}
  slow-check:
    label: 15,000, with time to think
    script: look-then-claim
    vars: {think: 1500ms}
    crowd: {size: 15000, over: 6s, wants: front, seed: 7}
    intro: Fifteen thousand fans now read a seat, think, and then check its version. The Heat view shows where they clash.
    question:
      ask: Where in the stadium will fans clash, and have to retry?
      choices:
        On a few of the seats: {contested-seats: {max: 5000}}
        All over it: {contested-seats: {min: 5001}}
    order: [{focus: heat}]
    closing: Contention belongs to rows, and not to the system. Measure the hottest row before you choose.
    expect: {fans: 15000, oversold: 0, retries: {min: 1}}
  oversell:
    label: 15,000, read then write
    script: read-then-write
    vars: {think: 1500ms}
    crowd: {size: 15000, over: 8s, wants: front, seed: 7}
    intro: Fifteen thousand fans now read a seat, think, and write without looking again.
    question:
      ask: There are three seats for every fan. Will any be sold twice?
      choices: {"Yes": {oversold: {min: 1}}, "No": {oversold: 0}}
    closing: A race that is rare for one seat is certain in a stadium, and it strikes the best seats first.
    expect: {fans: 15000, oversold: {min: 100}}
  queue:
    label: 4,000, with row locks
    script: row-lock
    pool: 32
    vars: {think: 80ms}
    crowd: {size: 4000, over: 5s, wants: rivals, seed: 7}
    intro: Four thousand fans now lock a seat while they think. Each lock, and each wait for one, keeps a connection.
    question:
      ask: The 4,000 fans share 32 connections. Will most of them wait for a seat's lock?
      choices: {"Yes": {waits: {min: 2001}}, "No": {waits: {max: 2000}}}
    closing: A lock that is kept while a fan thinks also keeps a connection, so the longest queue is for the pool.
    expect: {fans: 4000, oversold: 0, waits: {min: 1}}
scripts:
  claim: |
    WITH won AS (UPDATE seats SET state = 'sold', fan = :fan, version = version + 1
                  WHERE id = :seat AND state = 'free' RETURNING id, fan)
    INSERT INTO tickets (seat, fan) SELECT id, fan FROM won;
    \if-none give-up
  look-then-claim: |
    SELECT version FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    \sleep :think
    WITH won AS (UPDATE seats SET state = 'sold', fan = :fan, version = version + 1
                  WHERE id = :seat AND version = :version RETURNING id, fan)
    INSERT INTO tickets (seat, fan) SELECT id, fan FROM won;
    \if-none retry
