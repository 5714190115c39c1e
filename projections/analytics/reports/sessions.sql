-- Night by night.

-- part sessions: Sessions
SELECT
    session,
    date,
    title,
    (SELECT count(*) FROM entries WHERE session = night.session AND kind = 'scene_started') AS scenes,
    (SELECT count(*) FROM rolls WHERE session = night.session AND is_who(who_id)) AS rolls,
    (SELECT count(*) FROM rolls
     WHERE session = night.session AND is_who(who_id) AND outcome <> 'miss') AS hits,
    (SELECT coalesce(sum(taken), 0) FROM harm
     WHERE session = night.session AND is_who(who_id)) AS harm,
    (SELECT coalesce(sum(amount), 0) FROM corruption
     WHERE session = night.session AND is_who(who_id)) AS corruption,
    (SELECT count(*) FROM debts
     WHERE session = night.session AND (is_who(debtor_id) OR is_who(creditor_id))) AS debts
FROM sessions AS night
WHERE in_session(session)
ORDER BY session;
