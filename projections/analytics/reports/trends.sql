-- How the table and each PC have gone, session by session.

-- part trends: The table, session by session
FROM figure_trends;

-- part pcs: Each PC at each session's end
SELECT who, track, arg_max(amount, session) AS latest, list(amount ORDER BY session) AS trend
FROM (SELECT session, who, who_id, harm, corruption, owes, owed FROM sheets)
UNPIVOT (amount FOR track IN (harm, corruption, owes, owed))
WHERE in_play(session) AND is_who(who_id)
GROUP BY who_id, who, track
HAVING max(amount) > 0
ORDER BY who, list_position(['harm', 'corruption', 'owes', 'owed'], track);
