-- The records in their order. The `way` is -1 if less is better, and `figure` is what it counts.
CREATE TEMP VIEW record_kinds AS
SELECT * FROM (VALUES
    (1, 'longest streak of hits', 'rolls', 1, 'rolls'),
    (2, 'longest streak of misses', 'rolls', 1, 'rolls'),
    (3, 'highest roll', NULL, 1, NULL),
    (4, 'lowest roll', NULL, -1, NULL),
    (5, 'coldest night', '% chance', -1, 'rolls'),
    (6, 'hottest night', '% chance', -1, 'rolls'),
    (7, 'hardest hit', 'harm', 1, NULL),
    (8, 'most harm in a night', 'harm', 1, 'harm'),
    (9, 'most corruption in a night', 'corruption', 1, 'corruption'),
    (10, 'fastest advance', 'sessions', -1, NULL),
    (11, 'oldest Debt', 'sessions', 1, NULL),
    (12, 'most Debts owed', 'Debts', 1, NULL),
    (13, 'most Debts held', 'Debts', 1, NULL),
    (14, 'longest absence of an NPC', 'sessions', 1, NULL)
) AS kinds(place, record, unit, way, figure);

-- Each session that an NPC has missed since they were last in play, with how many that makes.
CREATE TEMP VIEW absences AS
WITH sightings AS (
    SELECT who_id, entry, position, begun, timeline.session, max(state) AS state
    FROM (
        SELECT who_id, entry, NULL AS state FROM appearances
        UNION ALL SELECT who_id, entry, state FROM fates
        UNION ALL SELECT id, entry, 'pc' FROM pc_starts
    ) AS seen JOIN timeline USING (entry)
    WHERE seen.state = 'pc' OR NOT was_a_pc(who_id, timeline.position)
    GROUP BY ALL
),
gaps AS (
    SELECT who_id, entry, begun,
        last(state IGNORE NULLS) OVER theirs AS state,
        lead(begun - (session IS NOT NULL)::INTEGER, 1, (SELECT max(begun) FROM timeline))
            OVER theirs AS last_missed
    FROM sightings
    WINDOW theirs AS (PARTITION BY who_id ORDER BY position)
),
missed AS (
    SELECT who_id, entry, begun, unnest(range(begun + 1, last_missed + 1)) AS night
    FROM gaps WHERE coalesce(state, 'active') = 'active'
)
SELECT who_id, missed.entry, night - missed.begun AS length, timeline.entry AS missed_from
FROM missed JOIN timeline ON timeline.begun = night
WHERE timeline.entry IN (SELECT entry FROM sessions WHERE session > 0);

-- The records of the Debts that are unspent now. They have no past, so no night breaks one.
CREATE TEMP VIEW debt_feats AS
WITH unspent AS MATERIALIZED (FROM aged_debts),
sides AS (
    SELECT unnest(['most Debts owed', 'most Debts held']) AS record,
        unnest([debtor_id, creditor_id]) AS who_id, entry, (-age, position, entry) AS position
    FROM unspent
)
(SELECT 'oldest Debt' AS record, debtor_id AS who_id, creditor_id AS other_id, age AS value, entry,
    entry AS since
 FROM unspent WHERE is_who(debtor_id) OR is_who(creditor_id)
 ORDER BY age DESC, position, entry, id LIMIT 1)
UNION ALL
(SELECT record, who_id, NULL, count(*), arg_max(entry, position), arg_min(entry, position)
 FROM sides WHERE is_who(who_id) GROUP BY record, who_id
 QUALIFY row_number() OVER (PARTITION BY record ORDER BY count(*) DESC, max(position), who_id) = 1);

-- All that could be a record: in one session, or with null in any. `entry` is what it is known by,
-- `since` is the entry at which it began, and `reached` is that at which it had this `value`.
CREATE TEMP MACRO feats(night) AS TABLE
WITH tries AS (
    SELECT rowid AS turn, entry, who_id, total, outcome <> 'miss' AS is_hit,
        -- This stays the same for as long as the PC's rolls go the same way.
        count(*) FILTER (outcome = 'miss') OVER theirs AS misses,
        count(*) FILTER (outcome <> 'miss') OVER theirs AS hits
    FROM rolls WHERE night IS NULL OR session = night
    WINDOW theirs AS (PARTITION BY who_id ORDER BY rowid)
),
found AS (
    SELECT if(is_hit, 'longest streak of hits', 'longest streak of misses') AS record,
        who_id, NULL AS other_id, count(*) OVER streak AS value, entry, entry AS reached,
        first(entry) OVER streak AS since
    FROM tries
    WINDOW streak AS (PARTITION BY who_id, is_hit, if(is_hit, misses, hits) ORDER BY turn)
    QUALIFY value > 1
    UNION ALL
    SELECT unnest(['highest roll', 'lowest roll']), who_id, NULL, total, entry, entry, entry
    FROM tries WHERE total IS NOT NULL
    UNION ALL
    SELECT if(hits < expected, 'coldest night', 'hottest night'), chosen_who(), NULL,
        if(hits < expected, as_bad_pct, as_good_pct), last_roll, last_roll, first_roll
    FROM night_dice JOIN (
        SELECT throws.session, arg_min(entry, position) AS first_roll,
            arg_max(entry, position) AS last_roll
        FROM throws JOIN timeline USING (entry) GROUP BY ALL
    ) USING (session)
    WHERE session > 0 AND verdict <> 'too few to tell' AND least(as_bad_pct, as_good_pct) < 50
    UNION ALL
    SELECT 'hardest hit', who_id, source_id, dealt, entry, entry, entry FROM harm WHERE dealt > 0
    UNION ALL
    SELECT 'most ' || figure || ' in a night', who_id, NULL, sum(amount),
        arg_max(entry, position), arg_max(entry, position), arg_min(entry, position)
    FROM amounts JOIN timeline USING (entry)
    WHERE figure IN ('harm', 'corruption') AND amounts.session > 0
      AND was_a_pc(who_id, timeline.position)
    GROUP BY figure, who_id, amounts.session
    UNION ALL
    SELECT 'fastest advance', who_id, NULL, begun - lag(begun) OVER theirs, entry, entry,
        lag(entry) OVER theirs
    FROM (
        SELECT who_id, entry, 1 AS turn FROM advances_earned WHERE NOT corruption
        UNION ALL SELECT id, entry, 0 FROM pc_starts
    ) JOIN timeline USING (entry)
    WINDOW theirs AS (PARTITION BY who_id ORDER BY position, turn)
    QUALIFY turn = 1 AND begun > 0
    UNION ALL
    SELECT record, who_id, other_id, value, entry,
        coalesce((SELECT arg_max(entry, session) FROM sessions), entry), since
    FROM debt_feats
    UNION ALL
    SELECT 'longest absence of an NPC', who_id, NULL, length, entry, missed_from, entry
    FROM absences
)
SELECT found.*, place, unit, figure, way * value AS score, session AS during, position
FROM found JOIN record_kinds USING (record) LEFT JOIN timeline ON found.reached = timeline.entry
WHERE (night IS NULL OR session = night)
  AND (is_who(who_id) OR record = 'oldest Debt');

-- Each time that a record was set, in order of `turn`, with the `previous` value and its entry.
-- To equal a record is not to take it.
CREATE TEMP MACRO record_history(night) AS TABLE
WITH best AS (
    SELECT *, row_number() OVER earlier AS turn FROM feats(night) WHERE value IS NOT NULL
    WINDOW earlier AS (
        PARTITION BY place ORDER BY position, score DESC, entry, who_id
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
    QUALIFY coalesce(score > max(score) OVER earlier, true)
),
cast_list AS (
    SELECT id, name FROM characters UNION ALL SELECT id, name FROM factions
)
SELECT best.*, coalesce(holder.name, 'the table') AS who, other.name AS other,
    lag(value) OVER turns AS previous, lag(entry) OVER turns AS previous_entry
FROM best
LEFT JOIN cast_list AS holder ON holder.id = who_id
LEFT JOIN cast_list AS other ON other.id = other_id
WINDOW turns AS (PARTITION BY place ORDER BY turn);

-- The records that stand, in the session asked for or in the whole campaign.
CREATE TEMP VIEW standing_records AS
SELECT held.*, entries.session
FROM record_history(chosen_session()) AS held LEFT JOIN entries USING (entry)
QUALIFY turn = max(turn) OVER (PARTITION BY place)
ORDER BY place;
