title: What does a rollback leave behind?
figures: [effects]
variants:
  email-inside:
    label: Email inside the attempt
    script: email-at-once
    fans:
      - {name: Ana, wants: [12A]}
      - {name: Ben, wants: [12A]}
    intro: A version check guards 12A. Each attempt also sends a confirmation email along the way.
    order:
      - Ana
      - Ben
      - ask: Only one can have 12A. How many will get an email that says it is theirs?
        choices: {One: {effects: {email: 1}}, Both: {effects: {email: 2}}}
        reveal: 2
      - Ana
      - Ben
      - Ana
      - Ana
      - Ben
      - Ben
    closing: A rollback cannot take back an email, so send none from an attempt that may lose.
    expect: {tickets: 1, oversold: 0, retries: 1, effects: {email: 2}}
  outbox:
    label: An outbox
    setup: CREATE TABLE outbox (id serial PRIMARY KEY, fan text, seat text, sent boolean NOT NULL DEFAULT false)
    show: [seats, outbox]
    script: email-by-outbox
    fans:
      - {name: Ana, wants: [12A]}
      - {name: Ben, wants: [12A]}
      - {name: Mailer, script: send}
    intro: Each attempt now writes its email as a row in an outbox. A mailer sends what it finds there.
    order:
      - Ana
      - Ben
      - Ana
      - Ben
      - ask: Both have written an email. How many will stay in the outbox?
        choices: {None: {emails in the outbox: 0}, One: {emails in the outbox: 1}, Two: {emails in the outbox: 2}}
        reveal: 3
      - Ana
      - Ana
      - Ben
      - Ben
      - {finish: Mailer}
    values:
      emails in the outbox: SELECT count(*) FROM outbox
    closing: Use an outbox when a message must follow a commit. A mailer that crashes can still send one twice.
    expect: {tickets: 1, oversold: 0, retries: 1, effects: {email: 1}, emails in the outbox: 1}
scripts:
  email-at-once: |
    -- say: {fan} reads {seat} as free, at version {version}
    -- say none: {fan} finds {seat} sold, whatever the email said
    BEGIN \; SELECT version FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan} is sent an email that says “{seat} is yours”
    \sleep 50ms emailing
    \effect email
    -- say: {fan} finds {seat} still at version {version} and marks it sold
    -- say none: {fan} loses the version check and rolls back
    UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat AND version = :version;
    \if-none retry
    -- say: {fan} commits a ticket for {seat}
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  email-by-outbox: |
    -- say: {fan} reads {seat} as free, at version {version}
    -- say none: {fan} finds {seat} sold
    BEGIN \; SELECT version FROM seats WHERE id = :seat AND state = 'free';
    \if-none give-up
    -- say: {fan}'s email goes into the outbox, not yet committed
    INSERT INTO outbox (fan, seat) VALUES (:fan, :seat);
    -- say: {fan} finds {seat} still at version {version} and marks it sold
    -- say none: {fan} loses the version check and rolls back, email and all
    UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat AND version = :version;
    \if-none retry
    -- say: {fan} commits the ticket and the email together
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan) \; COMMIT;
  send: |
    \label next
    -- say: {fan} finds an email for {buyer} and sends it
    -- say none: {fan} finds nothing more to send
    SELECT id, fan AS buyer FROM outbox WHERE NOT sent ORDER BY id LIMIT 1;
    \if-none goto done
    \effect email
    -- say: {fan} marks {buyer}'s email as sent
    UPDATE outbox SET sent = true WHERE id = :id;
    \goto next
    \label done
