-- Each faction's standing, and how its moves have gone.

-- part factions: Factions
SELECT f.name AS who, f.size, f.strength, f.stance,
    (SELECT count(*) FROM assets a WHERE a.subject_id = f.id) AS assets,
    count(r.entry) AS moves, count(*) FILTER (r.outcome <> 'miss') AS hits
FROM factions f
LEFT JOIN faction_rolls r ON r.who_id = f.id AND in_session(r.session)
WHERE is_who(f.id)
GROUP BY f.id, f.name, f.size, f.strength, f.stance
ORDER BY f.size + f.strength DESC, who
