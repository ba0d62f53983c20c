-- Starts a transaction that writes many records. It waits for a locked table, which stalls them all
-- alike. After that it waits only briefly, since what stalls one record must not stall the rest.
CREATE FUNCTION lane_start_batch(_worker bigint) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
    PERFORM lane_arrive(_worker);
    -- Not `LOCK`, whose refusal does not say that the server is read-only.
    UPDATE lane_records SET len = len WHERE false;
    LOCK lane_pieces, lane_leases IN ROW EXCLUSIVE MODE;
    SET LOCAL lock_timeout = '100ms';
END $$;

-- Gives an outcome for each name, in order: `granted`, `busy`, or `locked` if it must be asked again.
-- A refusal locks nothing, so it cannot get in the holder's way.
CREATE FUNCTION lane_claim(
    _schema text, _worker bigint, _lease_ms bigint, _names text[], _claims bigint[]
) RETURNS TABLE (_outcome text, _id bigint, _len bigint) LANGUAGE plpgsql :index_plans AS $$
DECLARE
    _asked record;
    _row record;
BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_start_batch(_worker);
    FOR _asked IN SELECT * FROM unnest(_names, _claims) AS asked (name, claim) LOOP
        SELECT id, claim, last_write, lane_is_live(r) AS is_live INTO _row
        FROM lane_records r WHERE name = _asked.name;
        IF NOT FOUND THEN
            INSERT INTO lane_records (name, claim, expires, last_write, worker)
            VALUES (_asked.name, _asked.claim, clock_timestamp() + _lease_ms * interval '1 ms', 0, _worker)
            ON CONFLICT DO NOTHING
            RETURNING id, len INTO _id, _len;
            _outcome := CASE WHEN FOUND THEN 'granted' ELSE 'locked' END;
        -- An earlier try may have made the claim, and lost its answer.
        ELSIF (_row.claim = _asked.claim AND _row.last_write = 0) OR NOT _row.is_live THEN
            UPDATE lane_records
            SET claim = _asked.claim, expires = clock_timestamp() + _lease_ms * interval '1 ms', attempt = NULL,
                last_write = 0, worker = _worker, note = NULL
            WHERE id = (
                SELECT id FROM lane_records
                WHERE id = _row.id AND claim IS NOT DISTINCT FROM _row.claim
                    AND last_write = _row.last_write
                FOR UPDATE SKIP LOCKED
            )
            RETURNING id, len INTO _id, _len;
            _outcome := CASE WHEN FOUND THEN 'granted' ELSE 'locked' END;
        ELSE
            _outcome := 'busy';
        END IF;
        RETURN NEXT;
    END LOOP;
END $$;

-- Says for each claim, in order, whether it has ended. One whose row is locked has not.
CREATE FUNCTION lane_release(_schema text, _worker bigint, _names text[], _claims bigint[])
RETURNS SETOF boolean LANGUAGE plpgsql :index_plans AS $$
DECLARE
    _asked record;
    _id bigint;
    _len bigint;
BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_start_batch(_worker);
    FOR _asked IN SELECT * FROM unnest(_names, _claims) AS asked (name, claim) LOOP
        SELECT id, len INTO _id, _len FROM lane_records
        WHERE name = _asked.name AND claim = _asked.claim
        FOR UPDATE SKIP LOCKED;
        IF NOT FOUND THEN
            RETURN NEXT NOT EXISTS (
                SELECT FROM lane_records WHERE name = _asked.name AND claim = _asked.claim
            );
            CONTINUE;
        ELSIF _len IS NULL THEN
            DELETE FROM lane_records WHERE id = _id;
        ELSE
            UPDATE lane_records SET claim = NULL, attempt = NULL WHERE id = _id;
        END IF;
        RETURN NEXT true;
    END LOOP;
END $$;

CREATE FUNCTION lane_holder(_schema text, _name text)
RETURNS bigint LANGUAGE plpgsql :index_plans AS $$ BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_refuse_standby();
    RETURN (SELECT claim FROM lane_records WHERE name = _name);
END $$;

-- It names the claim, so that a copy which is sent again, or arrives late, leaves the next one alone.
CREATE FUNCTION lane_revoke(_schema text, _worker bigint, _name text, _claim bigint)
RETURNS void LANGUAGE plpgsql :index_plans AS $$ BEGIN
    PERFORM set_config('search_path', _schema, true);
    PERFORM lane_arrive(_worker);
    UPDATE lane_records SET claim = NULL, attempt = NULL WHERE name = _name AND claim = _claim;
END $$;
