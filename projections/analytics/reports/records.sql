-- The campaign's records. Whoever got there first keeps one.

-- part records: Records
SELECT record, who, tidy_number(value) AS value, session, entry, unit, other FROM standing_records;
