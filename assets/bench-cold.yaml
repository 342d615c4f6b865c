# What 'seatrace bench cold' runs in a Java of its own.
venue: stadium
show: []
crowd: {size: 100000, over: 0, script: sale}
scripts:
  sale: |
    BEGIN;
    UPDATE seats SET state = 'sold', fan = :fan, version = version + 1 WHERE id = :seat;
    INSERT INTO tickets (seat, fan) VALUES (:seat, :fan);
    COMMIT;
