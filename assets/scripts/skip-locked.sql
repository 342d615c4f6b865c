-- Take the wanted seat, or the next free one that nobody has locked.
BEGIN;
-- say: {fan} asks for {wanted} or the next free seat, and locks {seat}
-- say none: {fan} finds no seat that is both free and unlocked
SELECT id AS seat FROM seats WHERE state = 'free'
 ORDER BY id < :seat, id LIMIT 1 FOR UPDATE SKIP LOCKED;
\if-none give-up
\sleep :think
-- say: {fan} marks {seat} sold, which nobody else can see yet
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat;
-- say: {fan} writes a ticket for {seat}
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
-- say: {fan} commits, which sells {seat} and ends the lock
COMMIT;
