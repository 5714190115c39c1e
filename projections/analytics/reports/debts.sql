-- Who holds power over whom, how Debts are answered, and which have gone cold.

-- part power: Who holds unspent Debts over whom
-- bar: debts
SELECT creditor, debtor, count(*) AS debts
FROM debts
WHERE state IN ('open', 'called') AND in_session(session)
  AND (is_who(debtor_id) OR is_who(creditor_id))
GROUP BY ALL
ORDER BY debts DESC, creditor, debtor;

-- part circles: Between Circles
-- bar: unspent
SELECT
    coalesce(owing.circle, 'no Circle') AS debtors,
    coalesce(owed.circle, 'no Circle') AS creditors,
    count(*) AS ever,
    count_if(debts.state IN ('open', 'called')) AS unspent
FROM debts
JOIN characters AS owing ON owing.id = debtor_id
JOIN characters AS owed ON owed.id = creditor_id
WHERE in_session(session) AND (is_who(debtor_id) OR is_who(creditor_id))
GROUP BY ALL
ORDER BY unspent DESC, ever DESC, debtors, creditors;

-- part answers: Honored against refused
SELECT
    debtor,
    count_if(action = 'honored') AS honored,
    count_if(action = 'refused') AS refused,
    count_if(action = 'refused' AND outcome <> 'miss') AS got_away,
    count_if(action = 'forfeited') AS forfeited
FROM debt_changes
WHERE action IN ('honored', 'refused', 'forfeited') AND in_session(session)
  AND (is_who(debtor_id) OR is_who(creditor_id))
GROUP BY debtor_id, debtor
ORDER BY honored DESC, debtor;

-- part age: Unspent Debts, by the sessions started since
WITH starts AS (
    SELECT position FROM entries WHERE entry IN (SELECT entry FROM sessions WHERE session > 0)
)
SELECT
    entry,
    debtor,
    creditor,
    reason,
    (SELECT count(*) FROM starts WHERE position > entries.position) AS age
FROM debts LEFT JOIN entries USING (entry)
WHERE state IN ('open', 'called') AND in_session(debts.session)
  AND (is_who(debtor_id) OR is_who(creditor_id))
ORDER BY position, id;
