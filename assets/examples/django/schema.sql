CREATE TABLE shop_seat (name text PRIMARY KEY, sold boolean NOT NULL);
CREATE TABLE shop_ticket (id serial PRIMARY KEY, seat_id text NOT NULL REFERENCES shop_seat, fan text NOT NULL);
INSERT INTO shop_seat VALUES ('12A', false), ('12B', false);
