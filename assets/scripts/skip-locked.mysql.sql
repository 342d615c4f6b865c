-- Take the wanted seat, or the next free one that nobody has locked.
-- MySQL locks every row that it has to sort, so each query here reads in the order of the key.
BEGIN;
-- say: {fan} asks for {wanted} or the next free seat, and locks {seat}
-- say none: {fan} finds no seat from {wanted} on
SELECT id AS seat FROM seats WHERE state = 'free' AND id >= :seat ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
\if-none goto earlier
\goto buy
\label earlier
-- say: {fan} looks from the first seat, and locks {seat}
-- say none: {fan} finds no seat that is both free and unlocked
SELECT id AS seat FROM seats WHERE state = 'free' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
\if-none give-up
\label buy
\sleep :think
-- say: {fan} marks {seat} sold, which nobody else can see yet
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat;
-- say: {fan} writes a ticket for {seat}
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
-- say: {fan} commits, which sells {seat} and ends the lock
COMMIT;
