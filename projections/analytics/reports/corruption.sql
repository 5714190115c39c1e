-- How fast each PC is falling.

-- part pcs: Corruption
-- bar: gained
WITH pcs AS (
    SELECT
        name AS who,
        corruption AS track,
        (SELECT count(*) FROM attendance WHERE who_id = id AND in_play(session)) AS sessions,
        (SELECT coalesce(sum(amount), 0) FROM corruption
         WHERE who_id = id AND in_session(session)) AS gained,
        (SELECT coalesce(sum(amount), 0) FROM corruption
         WHERE who_id = id AND in_play(session)) AS gained_in_play,
        (SELECT count(*) FROM advances_earned AS earned
         WHERE who_id = id AND earned.corruption AND in_session(session)) AS advances
    FROM characters
    WHERE kind = 'pc' AND is_who(id)
)
SELECT
    who, track, advances, sessions,
    round(gained_in_play / nullif(sessions, 0), 2) AS per_session, gained
FROM pcs
QUALIFY sum(gained) OVER () > 0
ORDER BY gained DESC, who;
