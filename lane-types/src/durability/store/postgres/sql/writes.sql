-- The fence: a write is made only under a live claim, straight after that claim's previous write, and
-- where its writer believes that the record ends. A standby that is promoted may have the claim and
-- lack its last writes.

-- For each write, keeps the record's first `keep` bytes and adds `bytes`; keeping NULL deletes it.
-- Gives each one's outcome, in order. Those that are `locked` must be sent again.
CREATE FUNCTION lane_write(
    _schema text, _worker bigint, _lease_ms bigint, _ids bigint[], _claims bigint[], _writes bigint[],
    _lens bigint[], _attempts bigint[], _keeps bigint[], _waits_ms bigint[], _bytes bytea[]
) RETURNS SETOF text LANGUAGE plpgsql :index_plans AS $$
DECLARE
    -- A long write is stored in pieces, so that a reader hears from the server often.
    _piece_len constant integer := 256 * 1024;
    -- A write waits for a locked row as long as the session would let a statement wait.
    _longest_wait interval := least(
        nullif(current_setting('statement_timeout')::interval, '0'),
        nullif(current_setting('lock_timeout')::interval, '0'));
    _asked record;
    _row record;
BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_start_batch(_worker);
    FOR _asked IN
        SELECT * FROM unnest(_ids, _claims, _writes, _lens, _attempts, _keeps, _waits_ms, _bytes)
        AS asked (id, claim, write, len, attempt, keep, wait_ms, bytes)
    LOOP
        SELECT len, last_write, lane_is_live(r) AS is_live INTO _row FROM lane_records r
        WHERE id = _asked.id AND claim = _asked.claim AND last_write <= _asked.write
        FOR UPDATE SKIP LOCKED;

        IF NOT FOUND THEN
            RETURN NEXT CASE
                WHEN NOT EXISTS (
                    SELECT FROM lane_records
                    WHERE id = _asked.id AND claim = _asked.claim AND last_write <= _asked.write
                ) THEN 'taken'
                WHEN _asked.wait_ms * interval '1 ms' > _longest_wait THEN 'timed out'
                ELSE 'locked'
            END;
        ELSIF _row.last_write = _asked.write THEN
            -- An earlier try made it, but may not have reached a synchronous standby. This commit
            -- follows that one in the log, and waits for the standby only if it writes something.
            UPDATE lane_records SET last_write = last_write WHERE id = _asked.id;
            RETURN NEXT 'made';
        ELSIF _row.last_write <> _asked.write - 1 OR _row.len IS DISTINCT FROM _asked.len THEN
            UPDATE lane_records SET claim = NULL, attempt = NULL WHERE id = _asked.id;
            RETURN NEXT 'behind';
        ELSIF NOT _row.is_live THEN
            RETURN NEXT 'expired';
        ELSE
            IF coalesce(_asked.keep, 0) < _row.len THEN
                DELETE FROM lane_pieces
                WHERE record = _asked.id AND start >= coalesce(_asked.keep, 0);
                UPDATE lane_pieces SET bytes = substr(bytes, 1, (_asked.keep - start)::integer)
                WHERE record = _asked.id AND start + length(bytes) > _asked.keep
                    AND start = (SELECT max(start) FROM lane_pieces WHERE record = _asked.id);
            END IF;
            IF length(_asked.bytes) > 0 THEN
                INSERT INTO lane_pieces
                SELECT _asked.id, _asked.keep + skip, substr(_asked.bytes, skip + 1, _piece_len)
                FROM generate_series(0, length(_asked.bytes) - 1, _piece_len) AS skip;
            END IF;
            UPDATE lane_records
            SET len = _asked.keep + length(_asked.bytes), attempt = _asked.attempt,
                last_write = _asked.write, expires = clock_timestamp() + _lease_ms * interval '1 ms'
            WHERE id = _asked.id;
            RETURN NEXT 'made';
        END IF;
    END LOOP;
END $$;

-- The short cut that commits take: adds a piece to each of many records, new ones too, or else fails.
-- They then all go to `lane_write`, which finds out why. An empty piece ends its claim instead.
CREATE FUNCTION lane_append(
    _schema text, _worker bigint, _lease_ms bigint, _ids bigint[], _claims bigint[], _writes bigint[],
    _lens bigint[], _attempts bigint[], _notes text[], _piece_lens bigint[], _pieces bytea[]
) RETURNS void LANGUAGE plpgsql :index_plans SET lock_timeout = '100ms' AS $$
DECLARE
    _now timestamptz := clock_timestamp();
    _expires timestamptz := _now + _lease_ms * interval '1 ms';
    _passed bigint;
BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_arrive(_worker);
    -- In `FROM`, `unnest` would first copy its rows to a buffer.
    UPDATE lane_records r
    SET len = coalesce(r.len, 0) + asked.piece_len, attempt = asked.attempt,
        last_write = asked.write, expires = _expires,
        claim = CASE WHEN asked.piece_len > 0 THEN r.claim END, note = asked.note
    FROM (
        SELECT unnest(_ids), unnest(_claims), unnest(_writes), unnest(_lens), unnest(_attempts),
            unnest(_notes), unnest(_piece_lens)
    ) AS asked (id, claim, write, len, attempt, note, piece_len)
    WHERE r.id = asked.id AND r.claim = asked.claim
        AND r.last_write = asked.write - 1 AND r.len IS NOT DISTINCT FROM asked.len
        AND (r.expires > _now OR lane_is_live(r));
    GET DIAGNOSTICS _passed = ROW_COUNT;
    IF _passed < cardinality(_ids) THEN RAISE 'a claim in this batch is lost'; END IF;
    INSERT INTO lane_pieces
    SELECT id, coalesce(len, 0), piece
    FROM (SELECT unnest(_ids), unnest(_lens), unnest(_pieces)) AS asked (id, len, piece)
    WHERE length(piece) > 0;
END $$;

-- The same for one record, which is all that a lone lane waits for.
CREATE FUNCTION lane_append_one(
    _schema text, _worker bigint, _lease_ms bigint,
    _id bigint, _claim bigint, _write bigint, _len bigint, _attempt bigint, _piece bytea
) RETURNS void LANGUAGE plpgsql SET enable_seqscan = off SET lock_timeout = '100ms' AS $$ BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_arrive(_worker);
    UPDATE lane_records r
    SET len = coalesce(len, 0) + length(_piece), attempt = _attempt, last_write = _write,
        expires = clock_timestamp() + _lease_ms * interval '1 ms'
    WHERE id = _id AND claim = _claim AND last_write = _write - 1 AND len IS NOT DISTINCT FROM _len
        AND (expires > clock_timestamp() OR lane_is_live(r));
    IF NOT FOUND THEN RAISE 'the claim is lost'; END IF;
    INSERT INTO lane_pieces VALUES (_id, coalesce(_len, 0), _piece);
END $$;
