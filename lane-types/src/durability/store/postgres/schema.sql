-- The work is in functions because the server keeps their plans, which a transaction pooler does not
-- break, as it does prepared statements. Their settings keep those plans on the indexes even if they
-- were made while the tables were empty.

CREATE TABLE :schema.lane_version (version integer NOT NULL);
INSERT INTO :schema.lane_version VALUES (1);

-- Every write updates its record's row, so the room that is left lets it stay on its page.
CREATE TABLE :schema.lane_records (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text COLLATE "C" NOT NULL UNIQUE,
    len bigint,          -- NULL while a claim has no record
    claim bigint,        -- its holder's random number
    expires timestamptz,
    attempt bigint,      -- the one that the claim has marked
    writes bigint        -- the number of the claim's last write, so that none is made twice or late
) WITH (fillfactor = 30);

-- A record is its pieces, in order.
CREATE TABLE :schema.lane_pieces (
    record bigint NOT NULL,
    start bigint NOT NULL,
    bytes bytea NOT NULL,
    PRIMARY KEY (record, start)
);
ALTER TABLE :schema.lane_pieces ALTER bytes SET STORAGE EXTERNAL;

CREATE FUNCTION :schema.lane_claim(_name text, _claim bigint, _lease_ms bigint)
RETURNS TABLE (_id bigint, _len bigint) LANGUAGE plpgsql AS $$ BEGIN
    RETURN QUERY
    INSERT INTO :schema.lane_records AS r (name, claim, expires, writes)
    VALUES (_name, _claim, clock_timestamp() + _lease_ms * interval '1 ms', 0)
    ON CONFLICT (name) DO UPDATE
    SET claim = _claim, expires = excluded.expires, attempt = NULL, writes = 0
    WHERE r.claim IS NULL OR r.expires <= clock_timestamp() OR (r.claim = _claim AND r.writes = 0)
    RETURNING r.id, r.len;
END $$;

-- It passes over the rows that are being written, since that renews them too. So it never deadlocks.
CREATE FUNCTION :schema.lane_renew(_lease_ms bigint, _ids bigint[], _claims bigint[])
RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN
    UPDATE :schema.lane_records SET expires = clock_timestamp() + _lease_ms * interval '1 ms'
    WHERE id = ANY (ARRAY(
        SELECT held.id FROM unnest(_ids, _claims) AS c (id, claim), LATERAL (
            SELECT r.id FROM :schema.lane_records r
            WHERE r.id = c.id AND r.claim = c.claim AND r.expires > clock_timestamp()
            FOR UPDATE SKIP LOCKED
        ) held
    ));
END $$;

CREATE FUNCTION :schema.lane_release(_id bigint, _claim bigint)
RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN
    DELETE FROM :schema.lane_records WHERE id = _id AND claim = _claim AND len IS NULL;
    UPDATE :schema.lane_records SET claim = NULL, attempt = NULL WHERE id = _id AND claim = _claim;
END $$;

CREATE FUNCTION :schema.lane_revoke(_name text) RETURNS void LANGUAGE sql AS $$
    UPDATE :schema.lane_records SET claim = NULL, attempt = NULL WHERE name = _name
$$;

-- It ends a claim that has run out, so that no write still on its way can undo the answer.
CREATE FUNCTION :schema.lane_is_running(_name text, _attempt bigint)
RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN
    UPDATE :schema.lane_records SET claim = NULL, attempt = NULL
    WHERE name = _name AND claim IS NOT NULL AND expires <= clock_timestamp();
    RETURN EXISTS (SELECT FROM :schema.lane_records WHERE name = _name AND attempt = _attempt);
END $$;

CREATE FUNCTION :schema.lane_names() RETURNS SETOF text LANGUAGE sql STABLE AS $$
    SELECT name FROM :schema.lane_records WHERE len IS NOT NULL
$$;

CREATE FUNCTION :schema.lane_read(_name text, _from bigint, _to bigint)
RETURNS TABLE (_len bigint, _bytes bytea) LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
DECLARE
    _id bigint;
BEGIN
    SELECT id, len INTO _id, _len FROM :schema.lane_records WHERE name = _name AND len IS NOT NULL;
    IF NOT FOUND THEN RETURN; END IF;
    RETURN NEXT;
    _to := least(_to, _len);
    IF _from >= _to THEN RETURN; END IF;
    RETURN QUERY
    SELECT _len, substr(bytes, (greatest(_from - start, 0) + 1)::integer,
        (least(_to, start + length(bytes)) - greatest(_from, start))::integer)
    FROM :schema.lane_pieces
    WHERE record = _id AND start < _to AND start + length(bytes) > _from AND start >= (
        SELECT start FROM :schema.lane_pieces WHERE record = _id AND start <= _from
        ORDER BY start DESC LIMIT 1
    )
    ORDER BY start;
END $$;

-- Keeps the record's first `_keep` bytes and adds `_pieces`, so that it is `_len` long, or with a NULL
-- length is gone. Says whether the write is made, now or by an earlier try.
CREATE FUNCTION :schema.lane_write(
    _lease_ms bigint, _id bigint, _claim bigint, _write bigint,
    _attempt bigint, _len bigint, _keep bigint, _pieces bytea[]
) RETURNS boolean LANGUAGE plpgsql SET enable_seqscan = off AS $$ BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
    UPDATE :schema.lane_records
    SET len = _len, attempt = _attempt, writes = _write,
        expires = clock_timestamp() + _lease_ms * interval '1 ms'
    WHERE id = _id AND claim = _claim AND writes < _write AND expires > clock_timestamp();
    IF NOT FOUND THEN
        RETURN EXISTS (
            SELECT FROM :schema.lane_records WHERE id = _id AND claim = _claim AND writes = _write
        );
    END IF;
    DELETE FROM :schema.lane_pieces WHERE record = _id AND start >= _keep;
    UPDATE :schema.lane_pieces SET bytes = substr(bytes, 1, (_keep - start)::integer)
    WHERE record = _id AND start + length(bytes) > _keep
        AND start = (SELECT max(start) FROM :schema.lane_pieces WHERE record = _id);
    INSERT INTO :schema.lane_pieces
    SELECT _id, _keep + sum(length(piece)) OVER (ORDER BY n) - length(piece), piece
    FROM unnest(_pieces) WITH ORDINALITY AS p (piece, n);
    RETURN true;
END $$;

-- Adds a piece to each of many records, and gives the claims that are lost.
CREATE FUNCTION :schema.lane_append(
    _lease_ms bigint, _ids bigint[], _claims bigint[], _writes bigint[], _pieces bytea[]
) RETURNS bigint[] LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    _made bigint;
    _expires timestamptz := clock_timestamp() + _lease_ms * interval '1 ms';
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
    WITH held AS (
        UPDATE :schema.lane_records r
        SET len = r.len + length(w.piece), writes = w.write, expires = _expires
        FROM unnest(_ids, _claims, _writes, _pieces) AS w (id, claim, write, piece)
        WHERE r.id = w.id AND r.claim = w.claim AND r.writes < w.write
            AND r.expires > clock_timestamp()
        RETURNING r.id, r.len, w.piece
    )
    INSERT INTO :schema.lane_pieces SELECT id, len - length(piece), piece FROM held;
    GET DIAGNOSTICS _made = ROW_COUNT;
    IF _made = cardinality(_ids) THEN RETURN '{}'; END IF;
    RETURN ARRAY(
        SELECT w.claim FROM unnest(_ids, _claims, _writes) AS w (id, claim, write)
        WHERE NOT EXISTS (
            SELECT FROM :schema.lane_records r
            WHERE r.id = w.id AND r.claim = w.claim AND r.writes = w.write
        )
    );
END $$;

-- The same for one record, which is all that a lone lane waits for. A call of a procedure needs no plan.
CREATE PROCEDURE :schema.lane_append_one(
    _lease_ms bigint, _id bigint, _claim bigint, _write bigint, _piece bytea
) LANGUAGE plpgsql AS $$
DECLARE
    _start bigint;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
    UPDATE :schema.lane_records
    SET len = len + length(_piece), writes = _write,
        expires = clock_timestamp() + _lease_ms * interval '1 ms'
    WHERE id = _id AND claim = _claim AND writes < _write AND expires > clock_timestamp()
    RETURNING len - length(_piece) INTO _start;
    IF FOUND THEN
        INSERT INTO :schema.lane_pieces VALUES (_id, _start, _piece);
    ELSIF NOT EXISTS (
        SELECT FROM :schema.lane_records WHERE id = _id AND claim = _claim AND writes = _write
    ) THEN
        RAISE 'the claim is lost' USING ERRCODE = 'LT001';
    END IF;
END $$;
