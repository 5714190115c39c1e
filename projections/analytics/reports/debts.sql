-- Who holds power over whom, how Debts are answered, which have gone cold, and who can reach whom.

-- part power: Who holds unspent Debts over whom
-- bar: debts
SELECT creditor, debtor, count(*) AS debts
FROM unspent_debts WHERE is_chosen(session, debtor_id, creditor_id)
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
WHERE is_chosen(session, debtor_id, creditor_id)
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
WHERE action IN ('honored', 'refused', 'forfeited') AND is_chosen(session, debtor_id, creditor_id)
GROUP BY debtor_id, debtor
ORDER BY honored DESC, debtor;

-- part age: Unspent Debts, by the sessions started since
SELECT entry, debtor, creditor, reason, age
FROM aged_debts WHERE is_chosen(session, debtor_id, creditor_id)
ORDER BY age DESC, position, entry, id;

-- part leverage: Who can call on whom now
-- bar: debts
-- none: No one.
SELECT creditor, debtor, debts FROM leverage
WHERE is_who(creditor_id) OR is_who(debtor_id)
ORDER BY is_who(creditor_id) DESC, debts DESC, creditor, debtor;

-- part chains: Whom a PC can reach, and through whom
-- none: No one.
WITH RECURSIVE reach(who_id, other_id, path) USING KEY (who_id, other_id) AS (
    SELECT id, id, [name] FROM characters WHERE kind = 'pc'
    UNION
    -- Each round goes one Debt further, so the first way that is found to anyone is the shortest.
    SELECT reach.who_id, debtor_id, min(list_append(reach.path, debtor))
    FROM reach JOIN leverage ON creditor_id = reach.other_id
    WHERE NOT EXISTS (
        FROM recurring.reach AS known
        WHERE (known.who_id, known.other_id) = (reach.who_id, debtor_id)
    )
    GROUP BY ALL
)
SELECT path[1] AS who, path[-1] AS reaches, path[2:-2] AS through, len(path) - 1 AS debts
FROM reach WHERE len(path) > 1 AND (is_who(who_id) OR is_who(other_id))
ORDER BY is_who(who_id) DESC, who, debts, reaches;
