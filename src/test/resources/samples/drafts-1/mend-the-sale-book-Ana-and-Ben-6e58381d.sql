UPDATE seats SET state = 'sold', fan = :fan WHERE id = :seat AND state = 'free';
\if-none give-up
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
