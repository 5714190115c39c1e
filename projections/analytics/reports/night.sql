-- One night: its dice, how it compares with the earlier ones, and what it turned on.

-- part luck: The dice
SELECT rolls, hits, expected, as_bad_pct, as_good_pct, verdict, unjudged, earlier_nights,
    worse_nights, better_nights
FROM night_luck WHERE session = tonight();

-- part compared: Against earlier nights
WITH nights AS (FROM night_comparisons)
SELECT figure, amount AS tonight, tidy_number(usual) AS usual, earlier_nights, verdict,
    (SELECT list(amount ORDER BY session) FROM nights
     WHERE figure = night.figure AND (session > 0 OR session = night.session)) AS trend
FROM nights AS night WHERE session = tonight()
ORDER BY place;

-- part turning_points: Turning points
SELECT kind, who, other, what, tidy_number(value) AS value, unit,
    tidy_number(previous) AS previous, entry
FROM night_turns WHERE session = tonight()
ORDER BY place, entry;

-- part night: The night
SELECT session, date, title, chosen_name() AS who FROM sessions WHERE session = tonight()
UNION ALL
-- So that play with no session is not taken for no play.
SELECT NULL, NULL, NULL, NULL WHERE tonight() IS NULL AND EXISTS (FROM rolls);
