-- How fast each PC advances, and which Circle holds up their next advance.

-- part pcs: Advancement
WITH circles AS (
    SELECT unnest(['mortalis', 'night', 'power', 'wild']) AS name
),
unmarked AS (
    SELECT
        pc.id,
        circles.name,
        (SELECT count(*) FROM marks WHERE who_id = pc.id AND circle = circles.name) AS times
    FROM characters AS pc, circles
    WHERE NOT list_contains(pc.marks, circles.name)
),
pcs AS (
    SELECT
        id,
        name AS who,
        (SELECT sessions FROM attended WHERE who_id = id) AS sessions,
        (SELECT count(*) FROM marks WHERE who_id = id AND is_new AND in_session(session)) AS marks,
        (SELECT count(*) FROM advances_earned AS earned
         WHERE who_id = id AND NOT earned.corruption AND in_session(session)) AS earned,
        (SELECT count(*) FROM advances_earned AS earned
         WHERE who_id = id AND NOT earned.corruption AND in_play(session)) AS earned_in_play
    FROM characters
    WHERE kind = 'pc' AND is_who(id)
)
SELECT
    who,
    marks,
    earned,
    per_session(earned_in_play, sessions) AS per_session,
    (SELECT list(name ORDER BY name) FROM unmarked WHERE id = pcs.id) AS needs,
    -- Of the Circles still needed, the one that the PC has marked least in the whole campaign.
    (SELECT first(name ORDER BY times, name) FROM unmarked WHERE id = pcs.id) AS held_up_by
FROM pcs
QUALIFY sum(marks) OVER () > 0
ORDER BY earned DESC, who;
