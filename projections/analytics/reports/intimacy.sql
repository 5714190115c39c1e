-- Who, with whom, and when.

-- part moments: Intimate moments
SELECT session, date, intimacy.entry, who, partner, text
FROM intimacy LEFT JOIN sessions USING (session)
WHERE in_session(session) AND (is_who(who_id) OR is_who(partner_id))
ORDER BY intimacy.rowid;
