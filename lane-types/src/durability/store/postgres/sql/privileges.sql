-- Whoever runs a migration, what it adds has the owner and the privileges that `lane_records` has.
DO $$ DECLARE
    _records pg_class;
    _grant record;
    _function regprocedure;
BEGIN
    SELECT * INTO _records FROM pg_class WHERE oid = 'lane_records'::regclass;
    FOR _grant IN SELECT * FROM aclexplode(_records.relacl) LOOP
        EXECUTE format('GRANT %s ON lane_leases TO %s', _grant.privilege_type,
            CASE _grant.grantee WHEN 0 THEN 'PUBLIC' ELSE _grant.grantee::regrole::text END);
    END LOOP;
    EXECUTE format('ALTER TABLE lane_leases OWNER TO %s', _records.relowner::regrole);

    -- Those that this transaction has made, and none of the user's own.
    FOR _function IN
        SELECT oid FROM pg_proc
        WHERE pronamespace = _records.relnamespace AND xmin = (SELECT xmin FROM lane_version)
    LOOP
        EXECUTE format('ALTER FUNCTION %s OWNER TO %s', _function, _records.relowner::regrole);
    END LOOP;
END $$;
