title: Can you sell 12A twice?
intro: You decide whose statement runs next. Step Ana and Ben with their buttons or their keys.
challenge:
  you: schedule
  goal: Get two tickets issued for 12A.
  win: {oversold: {min: 1}}
  hints:
    - Each fan looks at the seat once, and never again.
    - A fan who has seen 12A free will buy it, whatever happens afterwards.
    - Let both fans read before either writes.
  closing: A check is worth nothing once another fan can write after it.
script: read-then-write
vars: {think: 0}
fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
order: [{finish: Ana}]
expect: {tickets: 1, oversold: 0}
