-- How fast each PC is falling.

-- part pcs: Corruption
-- bar: gained
WITH gains AS (
    SELECT who_id, sum(amount) AS gained, sum(amount) FILTER (in_play(session)) AS in_sessions
    FROM corruption WHERE in_session(session) GROUP BY who_id
)
SELECT
    name AS who,
    corruption AS track,
    (SELECT count(*) FROM advances_earned AS earned
     WHERE who_id = id AND earned.corruption AND in_session(session)) AS advances,
    coalesce(attended.sessions, 0) AS sessions,
    per_session(in_sessions, attended.sessions) AS per_session,
    coalesce(gains.gained, 0) AS gained
FROM characters LEFT JOIN gains ON gains.who_id = id LEFT JOIN attended ON attended.who_id = id
WHERE kind = 'pc' AND is_who(id)
QUALIFY sum(gains.gained) OVER () > 0
ORDER BY gained DESC, who;
