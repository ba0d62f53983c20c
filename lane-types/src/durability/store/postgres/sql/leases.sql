-- Each renewal adds a row, and changes none. So no lock on a row can hold one up.
CREATE TABLE lane_leases (
    worker bigint NOT NULL,
    expires timestamptz NOT NULL,
    claims bigint[] NOT NULL,
    PRIMARY KEY (worker, expires)
);
ALTER TABLE lane_leases ALTER claims SET STORAGE EXTERNAL;

-- Starts a transaction that writes.
--
-- A statement that arrives within its lease may then wait past the end of it, for a table or for a
-- standby. It must not lose the claim by that, and nobody can see its rows yet. So it says when it
-- arrived in the key of a shared advisory lock, which blocks nobody and which every role can see:
-- 22 bits of the worker's number, and 42 of Unix milliseconds.
CREATE FUNCTION lane_arrive(_worker bigint) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    PERFORM pg_advisory_xact_lock_shared(
        (_worker >> 42 << 42) | floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
    IF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
    -- Only a warning tells of a commit whose wait for a standby was cancelled.
    IF current_setting('client_min_messages') = 'error' THEN
        SET LOCAL client_min_messages = warning;
    END IF;
END $$;

-- When the oldest of a worker's unfinished statements arrived, if it has any.
CREATE FUNCTION lane_waiting_since(_worker bigint) RETURNS timestamptz LANGUAGE plpgsql AS $$ BEGIN
    RETURN (
        SELECT to_timestamp(min(key & ((1::bigint << 42) - 1)) / 1000.0)
        FROM pg_locks, LATERAL (SELECT (classid::bigint << 32) | objid::bigint) AS lock (key)
        WHERE locktype = 'advisory' AND objsubid = 1 AND key >> 42 = _worker >> 42
    );
END $$;

CREATE FUNCTION lane_outlasts(_row lane_records, _moment timestamptz)
RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
    IF _row.expires > _moment THEN RETURN true; END IF;
    RETURN EXISTS (
        SELECT FROM lane_leases
        WHERE worker = _row.worker AND expires > _moment AND _row.claim = ANY (claims)
    );
END $$;

-- Whether a row's claim holds. It writes nothing, so a reader needs no more than `SELECT`.
CREATE FUNCTION lane_is_live(_row lane_records) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    _moment timestamptz := clock_timestamp();
BEGIN
    IF _row.claim IS NULL THEN RETURN false; END IF;
    -- A standby that has more to replay has yet to see the latest renewals.
    IF pg_is_in_recovery() AND pg_last_wal_replay_lsn() < pg_last_wal_receive_lsn() THEN
        _moment := least(_moment, pg_last_xact_replay_timestamp());
    END IF;
    IF lane_outlasts(_row, _moment) THEN RETURN true; END IF;

    -- In this order: a statement that has ended by the first look is seen by the other two.
    _moment := least(_moment, lane_waiting_since(_row.worker));
    IF lane_outlasts(_row, _moment) THEN RETURN true; END IF;
    RETURN NOT EXISTS (
        SELECT FROM lane_records
        WHERE id = _row.id AND claim = _row.claim AND last_write = _row.last_write
    );
END $$;

-- Renews those of a worker's claims that still hold. While a table is locked it waits, past the
-- session's own timeouts too, and tells the worker so every `_beat_ms`.
CREATE FUNCTION lane_renew(
    _schema text, _worker bigint, _lease_ms bigint, _beat_ms bigint, _ids bigint[], _claims bigint[]
) RETURNS void LANGUAGE plpgsql :index_plans AS $$
DECLARE
    _arrived timestamptz := clock_timestamp();
BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_arrive(_worker);
    -- It must not wait for a standby that is down. If a crash loses it, the one before it holds.
    SET LOCAL synchronous_commit = off;
    PERFORM set_config('lock_timeout', _beat_ms::text, true);
    LOOP
        BEGIN
            INSERT INTO lane_leases
            SELECT _worker, clock_timestamp() + _lease_ms * interval '1 ms', ARRAY(
                SELECT r.claim FROM unnest(_ids, _claims) AS held (id, claim)
                JOIN lane_records r ON r.id = held.id AND r.claim = held.claim
                -- The first two tests spare most claims the third, which searches an array.
                WHERE CASE
                    WHEN r.expires > _arrived THEN true
                    WHEN r.claim IN (
                        SELECT unnest(claims) FROM lane_leases
                        WHERE worker = _worker AND expires > _arrived
                    ) THEN true
                    ELSE lane_is_live(r)
                END
            );
            EXIT;
        EXCEPTION WHEN lock_not_available OR query_canceled THEN
            RAISE INFO 'waiting for a lock';
        END;
    END LOOP;

    -- Another worker may be waiting to renew a row that has run out, so its rows get a day.
    DELETE FROM lane_leases WHERE (worker, expires) IN (
        SELECT worker, expires FROM lane_leases
        WHERE expires < _arrived - CASE worker WHEN _worker THEN interval '0' ELSE '1 day' END
        FOR UPDATE SKIP LOCKED
    );
END $$;
