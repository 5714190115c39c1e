-- The unspent Debts: those that are open or called.
CREATE TEMP VIEW unspent_debts AS
SELECT id, entry, session, debtor, debtor_id, creditor, creditor_id, reason, state
FROM debts WHERE state IN ('open', 'called');

-- The unspent Debts, each with its `age`: the number of sessions that have begun since.
CREATE TEMP VIEW aged_debts AS
WITH starts AS (SELECT entry FROM sessions WHERE session > 0)
SELECT unspent_debts.*, position, (SELECT count(*) FROM starts) - coalesce(
    begun,
    -- A Debt that someone secret handed on has no entry in view.
    (SELECT count(*) FROM starts WHERE starts.entry < unspent_debts.entry)
) AS age
FROM unspent_debts LEFT JOIN timeline USING (entry);

-- Who can call on whom now, and for how many `debts`. Both are still in the story, and a Debt that
-- is already cashed in cannot be called on again.
CREATE TEMP VIEW leverage AS
WITH gone AS (SELECT id FROM characters WHERE state <> 'active')
SELECT creditor, creditor_id, debtor, debtor_id, count(*) AS debts
FROM unspent_debts
WHERE state = 'open' AND creditor_id NOT IN (FROM gone) AND debtor_id NOT IN (FROM gone)
GROUP BY ALL;
