-- Check and write in one statement, and believe its row count.
\sleep :think
BEGIN;
-- say: {fan} claims {seat} while it is free and changes {rows} row
-- say none: {fan} changes {rows} rows, as {seat} is no longer free
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1
 WHERE id = :seat AND state = 'free';
\if-none give-up
-- say: {fan} writes a ticket for {seat}
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
-- say: {fan} commits, and {seat} is sold
COMMIT;
