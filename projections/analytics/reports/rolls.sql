-- Outcomes by PC and by stat.

-- part pcs: By PC
-- bar: hit_pct
SELECT
    who,
    count(*) AS rolls,
    count_if(outcome = 'strong') AS strong,
    count_if(outcome = 'weak') AS weak,
    count_if(outcome = 'miss') AS miss,
    round(100 * count_if(outcome <> 'miss') / count(*))::INTEGER AS hit_pct
FROM rolls
WHERE in_session(session) AND is_who(who_id)
GROUP BY ALL
ORDER BY rolls DESC, who;

-- part stats: By stat
-- bar: hit_pct
SELECT
    stat,
    count(*) AS rolls,
    count_if(outcome = 'strong') AS strong,
    count_if(outcome = 'weak') AS weak,
    count_if(outcome = 'miss') AS miss,
    round(100 * count_if(outcome <> 'miss') / count(*))::INTEGER AS hit_pct
FROM rolls
WHERE in_session(session) AND is_who(who_id) AND stat IS NOT NULL
GROUP BY ALL
ORDER BY rolls DESC, stat;
