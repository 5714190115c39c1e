-- The figures of the report. `frames` has each frame's session, and its last position in the story.

-- part luck: Each PC's dice up to each frame
WITH steps AS (
    SELECT frame, who_id, count(*) AS rolls, count_if(is_hit) AS hits,
        expected_of(chance) AS expected
    FROM throws JOIN timeline USING (entry)
    ASOF JOIN (SELECT min(frame) AS frame, last_position FROM frames GROUP BY ALL)
        ON position <= last_position
    GROUP BY frame, who_id
)
SELECT frames.frame, name, sum(rolls) AS rolls, sum(hits) AS hits,
    sum(expected) AS expected, sum(rolls) < enough_rolls() AS is_few
FROM frames JOIN steps ON steps.frame <= frames.frame JOIN characters ON id = who_id
GROUP BY frames.frame, name, characters.rowid
ORDER BY frames.frame, characters.rowid;

-- part spotlight: Each PC's share of play up to each frame
SELECT frame, name, share_of(sum(entries), sum(everyones)) AS share
FROM frames JOIN night_shares ON night_shares.session <= frames.session
JOIN characters ON id = who_id
GROUP BY frame, name, characters.rowid
HAVING sum(everyones) > 0
ORDER BY frame, characters.rowid;

-- part dice: Each night's dice
FROM night_luck;

-- part compared: Each night against the earlier ones
FROM night_comparisons WHERE amount > 0 OR usual > 0 ORDER BY session, place;

-- part turns: What each night turned on
FROM night_turns ORDER BY session, place, entry;

-- part records: The records, with the entries behind each
WITH held AS (
    SELECT record, place, who, other, value, unit, session, figure, who_id, since, entry,
        (SELECT position FROM timeline WHERE timeline.entry = since) AS first_position, position
    FROM standing_records
),
counted AS (
    SELECT figure, who_id, entry, position, chance IS NULL AS is_unjudged
    FROM amounts JOIN timeline USING (entry) LEFT JOIN throws USING (entry, who_id)
)
SELECT record, who, other, value, unit, session, coalesce(
    (SELECT list(entry ORDER BY position) FROM counted
     WHERE figure = held.figure AND position BETWEEN first_position AND held.position
       -- The table's dice are everyone's, but only those with faces.
       AND if(held.who_id IS NULL, NOT is_unjudged, who_id = held.who_id)),
    (SELECT list(entry ORDER BY entry) FROM unspent_debts
     WHERE (held.record, held.who_id) IN (
        ('most Debts owed', debtor_id), ('most Debts held', creditor_id)
     )),
    [since, entry]
) AS entries
FROM held ORDER BY place;
