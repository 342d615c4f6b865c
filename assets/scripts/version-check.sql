-- Write only if nobody has written since we read.
BEGIN;
-- say: {fan} reads {seat} as free, at version {version}
-- say none: {fan} reads {seat} and finds it taken
SELECT version FROM seats WHERE id = :seat AND state = 'free';
\if-none give-up
\sleep :think
-- say: {fan} finds {seat} still at version {version} and changes {rows} row
-- say none: {fan} changes {rows} rows, as {seat} has left version {version}
UPDATE seats SET state = 'sold', fan = :fan, version = version + 1
 WHERE id = :seat AND version = :version;
\if-none retry
-- say: {fan} writes a ticket for {seat}
INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
-- say: {fan} commits, and {seat} is sold
COMMIT;
