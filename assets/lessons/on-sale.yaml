title: Tickets go on sale. Who gets a seat?
venue: theatre
pool: 16
vars: {think: 1600ms, pay: 2s, hold: 4s}
crowd: {size: 90, over: 15s, wants: rivals, seed: 7, walk-away: 0.35}
intro: Ninety fans are about to come, and many want the same seat as somebody else.
question:
  ask: Can one seat end up with two owners?
  choices: {"Yes": {oversold: {min: 1}}, "No": {oversold: 0}}
variants:
  read-then-write:
    label: Read, then write
    script: read-then-write
    closing: Reading and then writing is only right when nobody else can write in between.
    expect: {oversold: {min: 1}}
  row-lock:
    label: Row lock
    script: row-lock
    closing: Lock the row when clashes are common and the transaction is short.
    expect: {oversold: 0, tickets: {min: 1}, waits: {min: 1}}
  version-check:
    label: Version check
    script: version-check
    closing: Check a version when clashes are rare and a retry is cheap.
    expect: {oversold: 0, tickets: {min: 1}, retries: {min: 1}}
  conditional-update:
    label: Conditional update
    script: conditional-update
    closing: Use one conditional statement whenever the whole rule fits in its WHERE clause.
    expect: {oversold: 0, tickets: {min: 1}}
  nowait:
    label: NOWAIT
    script: nowait
    closing: Choose NOWAIT when a quick no serves the fan better than a queue.
    expect: {oversold: 0, tickets: {min: 1}, errors: {55P03: {min: 1}}}
  skip-locked:
    label: SKIP LOCKED
    script: skip-locked
    closing: Choose SKIP LOCKED when any free seat will do.
    expect: {oversold: 0, tickets: 90}
  hold-then-pay:
    label: Hold, then pay
    script: hold-then-pay
    question:
      ask: Some fans will hold a seat and never pay. Does it come free again?
      choices: {"Yes": {expiries: {min: 1}}, "No": {expiries: 0}}
    closing: Use a hold when a person, and not a query, sets the pace.
    expect: {oversold: 0, tickets: {min: 1}, expiries: {min: 1}}
  pair-as-clicked:
    label: Pair, as clicked
    script: pair-as-clicked
    question:
      ask: Each fan locks two seats in the order they clicked. What can go wrong?
      choices:
        A seat is sold twice: {oversold: {min: 1}}
        A deadlock: {deadlocks: {min: 1}}
        Nothing: {oversold: 0, deadlocks: 0}
    closing: Locking in any order stays correct, but each deadlock costs a wait and a retry.
    expect: {oversold: 0, tickets: {min: 2}, deadlocks: {min: 1}}
  pair-in-order:
    label: Pair, in order
    script: pair-in-order
    question:
      ask: Each fan locks the lower seat first. Can two of them still wait for each other?
      choices: {"Yes": {deadlocks: {min: 1}}, "No": {deadlocks: 0}}
    closing: Take locks in one agreed order whenever a transaction needs more than one.
    expect: {oversold: 0, tickets: {min: 2}, deadlocks: 0}
