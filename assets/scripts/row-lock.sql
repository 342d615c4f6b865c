-- Lock the row first, so that other fans wait until we commit.
BEGIN;
-- say: {fan} locks {seat} and finds it free
-- say none: {fan} finds {seat} taken
SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
\if-none give-up
\sleep :think
-- say: {fan} marks {seat} sold, which nobody else can see yet
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat;
-- say: {fan} writes a ticket for {seat}
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
-- say: {fan} commits, which sells {seat} and ends the lock
COMMIT;
