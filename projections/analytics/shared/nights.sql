-- The session asked for, or else the latest.
CREATE TEMP MACRO tonight() AS coalesce(chosen_session(), (SELECT max(session) FROM sessions));

-- Each session's dice, even if none were logged. `unjudged` rolls had no faces. Of the
-- `earlier_nights` with dice, `worse_nights` have a lower `as_bad_pct`, and `better_nights` a lower
-- `as_good_pct`.
CREATE TEMP VIEW night_luck AS
WITH rolled AS (
    SELECT session, count_if(chance IS NULL)::INTEGER AS unjudged,
        list_sort(list_distinct(list(entry) FILTER (chance IS NOT NULL))) AS entries
    FROM rolls WHERE session IS NOT NULL AND is_who(who_id) GROUP BY session
),
judged AS (
    SELECT *, list({bad: as_bad_pct, good: as_good_pct}) FILTER (session > 0 AND rolls > 0) OVER (
        ORDER BY session ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    ) AS earlier
    FROM rolled LEFT JOIN night_dice USING (session)
)
SELECT session, coalesce(rolls, 0) AS rolls, coalesce(hits, 0) AS hits,
    coalesce(expected, 0) AS expected, as_bad_pct, as_good_pct,
    coalesce(verdict, 'too few to tell') AS verdict, unjudged,
    coalesce(len(earlier), 0) AS earlier_nights,
    coalesce(len(list_filter(earlier, lambda night: night.bad < as_bad_pct)), 0) AS worse_nights,
    coalesce(len(list_filter(earlier, lambda night: night.good < as_good_pct)), 0) AS better_nights,
    coalesce(entries, []) AS entries
FROM judged;

-- Each session's figures against the earlier ones. The `usual` is their median, and it takes three
-- of them to call a night the most or the least yet.
CREATE TEMP VIEW night_comparisons AS
SELECT session, figure, place, amount, entries,
    count(*) FILTER (session > 0) OVER earlier AS earlier_nights,
    median(amount) FILTER (session > 0) OVER earlier AS usual,
    CASE
        WHEN earlier_nights < 3 THEN NULL
        WHEN amount > max(amount) FILTER (session > 0) OVER earlier THEN 'the most yet'
        WHEN amount < min(amount) FILTER (session > 0) OVER earlier THEN 'the least yet'
    END AS verdict
FROM night_amounts
WINDOW earlier AS (
    PARTITION BY figure ORDER BY session ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
);

-- What each session turned on. `what` is the move, the injury or the record.
CREATE TEMP VIEW night_turns AS
WITH deaths AS (
    SELECT fates.session, entry, who, who_id, text FROM fates JOIN timeline USING (entry)
    WHERE state = 'dead' AND was_a_pc(who_id, timeline.position)
),
-- A hit that left a PC two boxes or fewer, or that a scar took; or else a roll that only just hit.
calls AS (
    SELECT harm.session, entry, who, source AS other, nullif(text, '') AS what,
        if(scar IS NULL, harm_boxes() - marked, dealt - absorbed) AS value,
        if(scar IS NULL, 'boxes left', 'harm ignored') AS unit,
        harm_boxes() - marked - (dealt - absorbed - taken) AS margin, harm.rowid AS turn
    FROM harm JOIN timeline USING (entry)
    WHERE was_a_pc(who_id, timeline.position) AND is_who(who_id) AND dealt > absorbed
      AND (scar IS NOT NULL OR margin <= 2)
      AND NOT EXISTS (FROM deaths WHERE (session, who_id) = (harm.session, harm.who_id))
    UNION ALL
    SELECT session, entry, who, other, coalesce(move_name, stat), total, NULL,
        harm_boxes() + coalesce(chance, 1), rowid
    FROM rolls WHERE total = 7 AND aid <= 0 AND is_who(who_id)
),
helpers AS (
    SELECT roll, other_id, amount > 0 AS is_help, string_agg(who, ' and ' ORDER BY rowid) AS names,
        bool_or(is_who(who_id)) AS is_theirs
    FROM aid WHERE amount <> 0 GROUP BY ALL
),
turns AS (
    SELECT session, 1 AS place, 'death' AS kind, entry, who, NULL AS other,
        nullif(text, '') AS what, NULL AS value, NULL AS unit, NULL AS previous
    FROM deaths WHERE is_who(who_id)
    UNION ALL
    SELECT session, 2, if(aid > 0, 'saved by help', 'spoiled by hindrance'), entry, who, names,
        coalesce(move_name, stat), total, NULL, unaided_total
    FROM rolls LEFT JOIN helpers ON (roll, helpers.other_id, is_help) = (entry, who_id, aid > 0)
    WHERE (total >= 7) <> (unaided_total >= 7) AND (is_who(who_id) OR is_theirs)
    UNION ALL
    SELECT session, 3, 'closest call', entry, who, other, what, value, unit, NULL FROM calls
    QUALIFY row_number() OVER (PARTITION BY session ORDER BY margin, turn) = 1
    UNION ALL
    SELECT during, 3 + place, 'record', entry, who, other, record, value, unit,
        first(previous) OVER in_the_night
    FROM record_history(NULL)
    WINDOW in_the_night AS (PARTITION BY place, during ORDER BY turn)
    -- A first value breaks nothing, and an absence that only goes on is no news.
    QUALIFY turn = max(turn) OVER (PARTITION BY place, during)
        AND first(previous_entry) OVER in_the_night <> entry
)
SELECT * FROM turns WHERE session IS NOT NULL;
