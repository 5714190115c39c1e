-- Outcomes by PC and by stat.

-- part pcs: By PC
-- bar: hit_pct
SELECT who, unnest(outcomes(outcome))
FROM rolls
WHERE in_session(session) AND is_who(who_id)
GROUP BY who
ORDER BY count(*) DESC, who;

-- part stats: By stat
-- bar: hit_pct
SELECT stat, unnest(outcomes(outcome))
FROM rolls
WHERE in_session(session) AND is_who(who_id) AND stat IS NOT NULL
GROUP BY stat
ORDER BY count(*) DESC, stat;
