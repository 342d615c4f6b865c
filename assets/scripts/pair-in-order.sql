-- Lock two seats in the order of their ids, whichever was clicked first.
BEGIN;
-- say: {fan} locks the lower seat first, which is {id}
-- say none: {fan} finds the lower seat taken
SELECT id FROM seats WHERE id = least(:seat, :seat2) AND state = 'free' FOR UPDATE;
\if-none give-up
\sleep :think
-- say: {fan} locks {id} as well
-- say none: {fan} finds the higher seat taken
SELECT id FROM seats WHERE id = greatest(:seat, :seat2) AND state = 'free' FOR UPDATE;
\if-none give-up
-- say: {fan} marks both seats sold
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id IN (:seat, :seat2);
-- say: {fan} writes two tickets
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan), (:seat2, :fan);
-- say: {fan} commits, and {seat} and {seat2} are sold
COMMIT;
