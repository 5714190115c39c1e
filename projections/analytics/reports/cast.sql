-- How much each NPC has been in play, and who has been away longest.

-- part cast: NPCs in play
-- bar: appearances
SELECT c.name AS who, c.circle, c.state, count(a.entry) AS appearances,
    count(DISTINCT a.session) FILTER (in_play(a.session)) AS sessions,
    max(a.session) AS last_session
FROM characters c
LEFT JOIN appearances a ON a.who_id = c.id AND in_session(a.session)
WHERE c.kind = 'npc' AND is_who(c.id)
GROUP BY c.id, c.name, c.circle, c.state
ORDER BY appearances DESC, who
