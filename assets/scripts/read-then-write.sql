-- Look, think, then write. Nothing stops another fan in between.
-- say: {fan} reads {seat} and finds it free
-- say none: {fan} reads {seat} and finds it taken
SELECT state FROM seats WHERE id = :seat AND state = 'free';
\if-none give-up
\sleep :think
-- say: {fan} marks {seat} sold without looking again
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat;
-- say: {fan} is issued a ticket for {seat}
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
