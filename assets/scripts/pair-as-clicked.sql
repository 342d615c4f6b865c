-- Lock two seats in the order they were clicked. Opposite orders deadlock.
BEGIN;
-- say: {fan} locks {seat}
-- say none: {fan} finds {seat} taken
SELECT state FROM seats WHERE id = :seat AND state = 'free' FOR UPDATE;
\if-none give-up
\sleep :think
-- say: {fan} now has the lock on {seat2} as well
-- say none: {fan} finds {seat2} taken
SELECT state FROM seats WHERE id = :seat2 AND state = 'free' FOR UPDATE;
\if-none give-up
-- say: {fan} marks both seats sold
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id IN (:seat, :seat2);
-- say: {fan} writes two tickets
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan);
-- say: {fan} commits, and {seat} and {seat2} are sold
COMMIT;
