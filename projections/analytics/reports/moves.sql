-- Outcomes by move.

-- part moves: By move
-- bar: hit_pct
SELECT move, unnest(outcomes(outcome))
FROM rolls
WHERE in_session(session) AND is_who(who_id) AND move IS NOT NULL
GROUP BY move
ORDER BY count(*) DESC, move;

-- part pcs: By PC and move
-- bar: hit_pct
SELECT who, move, unnest(outcomes(outcome))
FROM rolls
WHERE in_session(session) AND is_who(who_id) AND move IS NOT NULL
GROUP BY who, move
ORDER BY who, count(*) DESC, move;
