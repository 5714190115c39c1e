-- Who, with whom, and when.

-- part moments: Intimate moments
SELECT session, date, intimacy.entry, who, partner, text
FROM intimacy LEFT JOIN sessions USING (session)
WHERE is_chosen(session, who_id, partner_id)
ORDER BY intimacy.rowid;
