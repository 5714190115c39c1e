-- Night by night.

-- part sessions: Sessions
WITH sums AS (
    SELECT session, unnest(totals(figure, amount)) FROM night_amounts GROUP BY session
)
SELECT session, date, title,
    (SELECT count(*) FROM scenes WHERE session = night.session) AS scenes,
    rolls, hits, harm, corruption, debts
FROM sessions AS night JOIN sums USING (session)
WHERE in_session(session)
ORDER BY session;

-- part trends: Session by session
-- none:
FROM figure_trends WHERE len(trend) > 1;
