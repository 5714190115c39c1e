-- Harm dealt, stopped by armor, scarred away and healed.

-- part harm: Harm
-- bar: taken
WITH hits AS (
    SELECT who, who_id, session, 1 AS hits, dealt, absorbed, taken, 0 AS healed FROM harm
    UNION ALL
    SELECT who, who_id, session, 0, 0, 0, 0, amount FROM healing
)
SELECT
    who,
    sum(hits) AS hits,
    sum(dealt) AS dealt,
    sum(absorbed) AS stopped,
    sum(dealt - absorbed - taken) AS scarred,
    sum(healed) AS healed,
    sum(taken) AS taken
FROM hits
WHERE is_chosen(session, who_id)
GROUP BY who_id, who
ORDER BY taken DESC, who;

-- part scars: Scars
SELECT who, scar, session, entry, healed
FROM scars
WHERE is_chosen(session, who_id);
