-- A writer goes on from what it reads, so it must not read from a standby, which may lag.
CREATE FUNCTION lane_refuse_standby() RETURNS void LANGUAGE plpgsql STABLE AS $$ BEGIN
    IF pg_is_in_recovery() THEN
        RAISE 'the server is a read-only standby' USING ERRCODE = 'read_only_sql_transaction';
    END IF;
END $$;

-- What a record's pieces have of the bytes from `_from` up to `_to`.
CREATE FUNCTION lane_slices(_id bigint, _from bigint, _to bigint)
RETURNS TABLE (start bigint, bytes bytea) LANGUAGE sql STABLE AS $$
    SELECT start, substr(bytes, (greatest(_from - start, 0) + 1)::integer,
        (least(_to, start + length(bytes)) - greatest(_from, start))::integer)
    FROM lane_pieces
    WHERE _from < _to AND record = _id AND start < _to AND start + length(bytes) > _from
        AND start >= CASE _from WHEN 0 THEN 0 ELSE (
            SELECT start FROM lane_pieces WHERE record = _id AND start <= _from
            ORDER BY start DESC LIMIT 1
        ) END
$$;

-- Gives a row for each name, in order: its record's length, its running attempt, the bytes from
-- `from` up to `to` unless they are more than `_most`, and those of its `_last` bytes that follow.
-- If `_takes_note`, a record that has a note gives that in place of any bytes.
CREATE FUNCTION lane_read(
    _schema text, _is_writer boolean, _names text[], _froms bigint[], _tos bigint[],
    _most bigint, _last bigint, _takes_note boolean
) RETURNS TABLE (_len bigint, _running bigint, _bytes bytea[], _last_bytes bytea[], _note text)
LANGUAGE plpgsql :index_plans AS $$ BEGIN
    PERFORM set_config('search_path', _schema, true);
    IF _is_writer THEN PERFORM lane_refuse_standby(); END IF;
    RETURN QUERY
    SELECT r.len,
        CASE WHEN r.attempt IS NOT NULL AND lane_is_live(r) THEN r.attempt END,
        CASE WHEN _takes_note AND r.note IS NOT NULL THEN NULL
        WHEN least(asked.to, r.len) - asked.from <= _most AND r.len IS NOT NULL THEN ARRAY(
            SELECT bytes FROM lane_slices(r.id, asked.from, least(asked.to, r.len)) ORDER BY start
        ) END,
        CASE WHEN _takes_note AND r.note IS NOT NULL THEN NULL
        WHEN _last > 0 AND r.len > asked.to THEN ARRAY(
            SELECT bytes FROM lane_slices(r.id, greatest(r.len - _last, asked.to), r.len) ORDER BY start
        ) END,
        r.note
    FROM unnest(_names, _froms, _tos) WITH ORDINALITY AS asked (name, "from", "to", place)
    LEFT JOIN lane_records r ON r.name = asked.name
    ORDER BY asked.place;
END $$;

-- Gives a row with the record's length, if there is one, and then a row for each piece in the range.
CREATE FUNCTION lane_read_long(
    _schema text, _is_writer boolean, _name text, _from bigint, _to bigint
) RETURNS TABLE (_len bigint, _bytes bytea) LANGUAGE plpgsql STABLE :index_plans AS $$
DECLARE
    _id bigint;
BEGIN
    PERFORM set_config('search_path', _schema, true);
    IF _is_writer THEN PERFORM lane_refuse_standby(); END IF;
    SELECT id, len INTO _id, _len FROM lane_records WHERE name = _name AND len IS NOT NULL;
    IF NOT FOUND THEN RETURN; END IF;
    RETURN NEXT;
    RETURN QUERY SELECT _len, bytes FROM lane_slices(_id, _from, least(_to, _len)) ORDER BY start;
END $$;

CREATE FUNCTION lane_names(_schema text) RETURNS SETOF text LANGUAGE plpgsql STABLE AS $$ BEGIN
    PERFORM set_config('search_path', _schema, true);
    RETURN QUERY SELECT name::text FROM lane_records WHERE len IS NOT NULL;
END $$;
