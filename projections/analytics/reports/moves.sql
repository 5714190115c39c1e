-- Outcomes by move.

-- part moves: By move
-- bar: hit_pct
SELECT
    move,
    count(*) AS rolls,
    count_if(outcome = 'strong') AS strong,
    count_if(outcome = 'weak') AS weak,
    count_if(outcome = 'miss') AS miss,
    round(100 * count_if(outcome <> 'miss') / count(*))::INTEGER AS hit_pct
FROM rolls
WHERE in_session(session) AND is_who(who_id) AND move IS NOT NULL
GROUP BY ALL
ORDER BY rolls DESC, move;

-- part pcs: By PC and move
-- bar: hit_pct
SELECT
    who,
    move,
    count(*) AS rolls,
    count_if(outcome = 'strong') AS strong,
    count_if(outcome = 'weak') AS weak,
    count_if(outcome = 'miss') AS miss,
    round(100 * count_if(outcome <> 'miss') / count(*))::INTEGER AS hit_pct
FROM rolls
WHERE in_session(session) AND is_who(who_id) AND move IS NOT NULL
GROUP BY ALL
ORDER BY who, rolls DESC, move;
