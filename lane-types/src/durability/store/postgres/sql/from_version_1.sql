-- Of several processes that migrate at once, all but one wait here, and then fail below.
UPDATE lane_version SET version = 2;

-- A running worker of version 1 can call nothing now, and its leases run out.
DROP FUNCTION lane_claim, lane_renew, lane_release, lane_revoke, lane_is_running, lane_names,
    lane_read, lane_write, lane_append;
DROP PROCEDURE lane_append_one;

-- The new name also fails a write of version 1 that is already waiting for this transaction.
ALTER TABLE lane_records RENAME writes TO last_write;
ALTER TABLE lane_records ADD worker bigint, ADD note text;
