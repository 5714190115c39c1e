-- Each PC's share of play in the sessions that they attended, and who has never met.

-- part pcs: Share of play
-- bar: share_pct
SELECT
    who,
    count(*) AS sessions,
    sum(entries) AS entries,
    round(sum(entries) / count(*), 1) AS per_session,
    share_of(sum(entries), sum(everyones)) AS share_pct
FROM night_shares
WHERE is_who(who_id)
GROUP BY who_id, who
HAVING sum(everyones) > 0
ORDER BY share_pct DESC, who;

-- part strangers: Never in one scene, Debt or intimacy together
-- none: Everyone has met.
WITH pcs AS (
    SELECT id, name FROM characters WHERE kind = 'pc' AND state = 'active'
),
-- With no scene logged, being in one entry still counts as meeting.
places AS (
    SELECT DISTINCT who_id, coalesce(scene, entry) AS place FROM appearances
    WHERE in_session(session)
),
met AS (
    SELECT a.who_id AS one, b.who_id AS other FROM places AS a JOIN places AS b USING (place)
    UNION SELECT debtor_id, creditor_id FROM debts WHERE in_session(session)
)
SELECT a.name AS who, b.name AS other
FROM pcs AS a JOIN pcs AS b ON a.name < b.name
WHERE (is_who(a.id) OR is_who(b.id))
  AND EXISTS (FROM met)
  AND NOT EXISTS (FROM met WHERE (one, other) IN ((a.id, b.id), (b.id, a.id)))
ORDER BY ALL;
