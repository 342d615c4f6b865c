# The race for a script that is opened by itself. The script takes the place of the one named here.
stock: 1
script: read-then-write
variants:
  seat:
    intro: Ana and Ben both want 12A.
    fans: [{name: Ana, wants: [12A]}, {name: Ben, wants: [12A]}]
  pair:
    intro: Ana and Ben want the same pair, and click it from opposite ends.
    fans: [{name: Ana, wants: [12A, 12B]}, {name: Ben, wants: [12B, 12A]}]
