-- Hits against what each roll's modifier should give. Only rolls with known faces count.

-- part pcs: Hits against expectation
-- none: No roll has been logged with both its dice, as in 4,3.
WITH sums AS (
    SELECT
        who,
        count(*) AS rolls,
        count_if(is_hit) AS hits,
        expected_of(chance) AS expected,
        sqrt(sum(chance * (1 - chance))) AS deviation
    FROM throws WHERE in_session(session)
    GROUP BY who
)
SELECT
    who,
    rolls,
    hits,
    round(expected, 2) AS expected,
    round(hits - expected, 2) + 0 AS luck,
    -- Fair dice stay within two standard deviations about 19 times in 20.
    CASE
        WHEN rolls < enough_rolls() THEN 'too few to tell'
        WHEN abs(hits - expected) <= 2 * deviation THEN 'as expected'
        WHEN hits > expected THEN 'lucky'
        ELSE 'unlucky'
    END AS verdict
FROM sums
ORDER BY luck DESC, who;

-- part odds: The exact chance of so few hits, and of so many
-- none:
WITH by_pc AS (SELECT who AS batch, chance, is_hit FROM throws WHERE in_session(session))
SELECT batch AS who, as_bad_pct, as_good_pct FROM exact_odds('by_pc')
ORDER BY as_good_pct, who;

-- part dice: The dice against 2d6
-- bar: seen
-- none:
WITH thrown AS (
    SELECT pips FROM throws WHERE in_session(session)
)
SELECT
    sum,
    round((SELECT count(*) FROM thrown) * (6 - abs(sum - 7)) / 36, 2) AS expected,
    (SELECT count(*) FROM thrown WHERE pips = sum) AS seen
FROM range(2, 13) AS sums(sum)
WHERE EXISTS (FROM thrown)
ORDER BY sum;

-- part unjudged: Left out, as they were logged without their dice
-- none:
SELECT who, count(*) AS rolls FROM rolls WHERE chance IS NULL AND is_chosen(session, who_id)
GROUP BY who
ORDER BY who;
