-- Hits against what each roll's modifier should give. Only rolls with known faces count.

-- part pcs: Hits against expectation
WITH throws AS (
    SELECT one + other AS pips FROM range(1, 7) AS a(one), range(1, 7) AS b(other)
),
chances AS (
    SELECT
        who,
        outcome <> 'miss' AS is_hit,
        (SELECT count(*) FROM throws WHERE pips + modifier >= 7) / 36 AS chance
    FROM rolls
    WHERE die1 IS NOT NULL AND in_session(session) AND is_who(who_id)
),
sums AS (
    SELECT
        who,
        count(*) AS rolls,
        count_if(is_hit) AS hits,
        sum(chance) AS expected,
        sqrt(sum(chance * (1 - chance))) AS deviation
    FROM chances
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

-- part dice: The dice against 2d6
-- bar: seen
WITH thrown AS (
    SELECT die1 + die2 AS pips FROM rolls
    WHERE die1 IS NOT NULL AND in_session(session) AND is_who(who_id)
)
SELECT
    sum,
    round((SELECT count(*) FROM thrown) * (6 - abs(sum - 7)) / 36, 2) AS expected,
    (SELECT count(*) FROM thrown WHERE pips = sum) AS seen
FROM range(2, 13) AS sums(sum)
WHERE EXISTS (FROM thrown)
ORDER BY sum;
