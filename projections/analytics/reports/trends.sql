-- How the table and each PC have gone, session by session.

-- part trends: The table, session by session
FROM figure_trends;

-- part pcs: Each PC at each session's end
WITH tracks AS (
    FROM (SELECT session, who_id, harm, corruption, owes, owed FROM sheets)
    UNPIVOT (amount FOR track IN (harm, corruption, owes, owed))
),
-- A PC who joined late has a gap for each session before that.
slots AS (
    SELECT session, id AS who_id, name AS who, track, place
    FROM sessions, characters,
        unnest(['harm', 'corruption', 'owes', 'owed']) WITH ORDINALITY AS kinds(track, place)
    WHERE so_far(session) AND kind = 'pc' AND is_who(id)
)
SELECT who, track, arg_max(amount, session) AS latest, list(amount ORDER BY session) AS trend
FROM slots LEFT JOIN tracks USING (session, who_id, track)
GROUP BY who_id, who, track, place
HAVING max(amount) > 0
ORDER BY who, place;
