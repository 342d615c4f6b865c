title: Two runs of Book.java want 12A
# Java compiles the one file each time that it starts, which that option makes quicker.
variants:
  bug:
    label: Check, then take
    fans:
      - {name: Ana, wants: [12A], run: &bug [java, "-XX:TieredStopAtLevel=1", -cp, "${JDBC_DRIVER}", Book.java]}
      - {name: Ben, wants: [12A], run: *bug}
    order: [Ana, Ben]
    expect: {tickets: 2, oversold: 1, statuses: {Ana: 0, Ben: 0}}
  fix:
    label: Take if free
    fans:
      - {name: Ana, wants: [12A], run: &fix [java, "-XX:TieredStopAtLevel=1", -cp, "${JDBC_DRIVER}", Book.java, --fixed]}
      - {name: Ben, wants: [12A], run: *fix}
    order: [Ana, Ben]
    expect: {tickets: 1, oversold: 0, statuses: {Ana: 0, Ben: 1}}
