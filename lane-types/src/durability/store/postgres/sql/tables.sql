CREATE TABLE lane_version (version integer NOT NULL);
INSERT INTO lane_version VALUES (2);

-- Every write updates its record's row, so the room that is left lets it stay on its page.
CREATE TABLE lane_records (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text COLLATE "C" NOT NULL UNIQUE,
    len bigint,           -- NULL while a claim has no record
    claim bigint,         -- its holder's random number
    expires timestamptz,  -- a lease after the claim's last write; `lane_leases` may say later
    attempt bigint,       -- the one that the claim has marked
    last_write bigint,    -- a claim numbers its writes from 1
    worker bigint,        -- the random number of the store that made the claim
    note text             -- what the last claim left, until the next is granted
) WITH (fillfactor = 30);

-- A record is its pieces, in order.
CREATE TABLE lane_pieces (
    record bigint NOT NULL,
    start bigint NOT NULL,
    bytes bytea NOT NULL,
    PRIMARY KEY (record, start)
);
ALTER TABLE lane_pieces ALTER bytes SET STORAGE EXTERNAL;
