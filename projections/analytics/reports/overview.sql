-- The campaign at a glance.

-- part totals: In all
WITH play AS (
    SELECT count(DISTINCT session) FILTER (in_play(session)) AS sessions, count(*) AS entries
    FROM entries WHERE in_session(session) AND entry > 1 AND is_their_entry(entry)
),
sums AS (
    SELECT unnest(totals(figure, amount)) FROM amounts WHERE is_chosen(session, who_id, other_id)
)
SELECT sessions, entries, rolls, harm, corruption, intimacy, debts, advances
FROM play, sums WHERE entries > 0;

-- part rolls: Rolls
-- bar: hit_pct
FROM rolls_by_pc;

-- part pcs: What it cost, and what it earned
WITH pcs AS (
    SELECT name AS who, unnest(totals(figure, amount)),
        count_if(figure = 'debts' AND who_id = id) AS debts_owed,
        count_if(figure = 'debts' AND other_id = id) AS debts_held
    FROM characters JOIN amounts ON id IN (who_id, other_id)
    WHERE kind = 'pc' AND is_chosen(session, id) AND figure NOT IN ('rolls', 'hits', 'intimacy')
    GROUP BY id, name
)
SELECT who, harm, corruption, debts_owed, debts_held, advances
FROM pcs ORDER BY who;
