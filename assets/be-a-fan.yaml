# "Be a fan" on the first screen. The user chooses the seats; those named here are for Explore and Edit SQL.
title: Be a fan. Can you make them clash?
intro: Give Ana and Ben the same seat, then send their statements one at a time.
vars: {think: 0}
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
variants:
  read-then-write: {label: "Read, then write", script: read-then-write}
  row-lock: {label: Row lock, script: row-lock}
  pair-as-clicked:
    label: Pair, as clicked
    script: pair-as-clicked
    intro: Ana and Ben each buy two seats, and lock them in the order that you click.
    fans: [{name: Ana, wants: [12A, 12B]}, {name: Ben, wants: [12B, 12A]}]
  pair-in-order:
    label: Pair, in order
    script: pair-in-order
    intro: Ana and Ben each buy two seats, and lock the lower one first.
    fans: [{name: Ana, wants: [12A, 12B]}, {name: Ben, wants: [12B, 12A]}]
  version-check: {label: Version check, script: version-check}
  conditional-update: {label: Conditional update, script: conditional-update}
  nowait: {label: NOWAIT, script: nowait}
  skip-locked: {label: SKIP LOCKED, script: skip-locked}
  hold-then-pay: {label: "Hold, then pay", script: hold-then-pay}
