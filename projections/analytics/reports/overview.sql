-- The campaign at a glance.

-- part totals: In all
WITH play AS (
    SELECT * FROM entries
    WHERE in_session(session) AND entry > 1
      AND (is_who(NULL) OR entry IN (SELECT entry FROM appearances WHERE is_who(who_id)))
)
SELECT
    count(DISTINCT session) FILTER (in_play(session)) AS sessions,
    count(*) AS entries,
    (SELECT count(*) FROM rolls WHERE in_session(session) AND is_who(who_id)) AS rolls,
    (SELECT coalesce(sum(taken), 0) FROM harm WHERE in_session(session) AND is_who(who_id)) AS harm,
    (SELECT coalesce(sum(amount), 0) FROM corruption
     WHERE in_session(session) AND is_who(who_id)) AS corruption,
    (SELECT count(*) FROM intimacy
     WHERE in_session(session) AND (is_who(who_id) OR is_who(partner_id))) AS intimacy,
    (SELECT count(*) FROM debts
     WHERE in_session(session) AND (is_who(debtor_id) OR is_who(creditor_id))) AS debts,
    (SELECT count(*) FROM advances_earned
     WHERE in_session(session) AND is_who(who_id)) AS advances
FROM play
HAVING count(*) > 0;

-- part rolls: Rolls
-- bar: hit_pct
SELECT who, unnest(outcomes(outcome))
FROM rolls
WHERE in_session(session) AND is_who(who_id)
GROUP BY who_id, who
ORDER BY count(*) DESC, who;

-- part pcs: What it cost, and what it earned
SELECT * FROM (
    SELECT
        name AS who,
        (SELECT coalesce(sum(taken), 0) FROM harm WHERE who_id = id AND in_session(session)) AS harm,
        (SELECT coalesce(sum(amount), 0) FROM corruption
         WHERE who_id = id AND in_session(session)) AS corruption,
        (SELECT count(*) FROM debts WHERE debtor_id = pc.id AND in_session(session)) AS debts_owed,
        (SELECT count(*) FROM debts WHERE creditor_id = pc.id AND in_session(session)) AS debts_held,
        (SELECT count(*) FROM advances_earned WHERE who_id = id AND in_session(session)) AS advances
    FROM characters AS pc
    WHERE kind = 'pc' AND is_who(id)
)
WHERE harm + corruption + debts_owed + debts_held + advances > 0
ORDER BY who;
