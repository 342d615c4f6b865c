-- Hold the seat with a row, not a lock, and pay before the hold runs out.
-- say: {fan} holds {seat} until {hold_until}
-- say none: {fan} tries {seat} and changes {rows} rows, as it is taken
UPDATE seats SET state = 'held', fan = :fan, held_until = :hold_until, version = version + 1
 WHERE id = :seat AND (state = 'free' OR state = 'held' AND held_until <= :now);
\if-none give-up
-- say: {fan} presses Pay
\await pay
BEGIN;
-- say: {fan} still holds {seat} at {now}, so the payment is accepted
-- say none: {fan} no longer holds {seat} at {now}, so the payment is refused
UPDATE seats SET state = 'sold', held_until = NULL, version = version + 1
 WHERE id = :seat AND state = 'held' AND fan = :fan AND held_until > :now;
\if-none give-up
-- say: {fan} writes a ticket for {seat}
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
-- say: {fan} commits, and {seat} is sold
COMMIT;
