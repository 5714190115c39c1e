-- How many rolls it takes to tell one PC's luck from chance.
CREATE TEMP MACRO enough_rolls() AS 20;

-- The rolls whose faces are known, of the character asked for, with each one's `chance` of a hit.
CREATE TEMP VIEW throws AS
SELECT entry, session, who, who_id, die1 + die2 AS pips, chance, outcome <> 'miss' AS is_hit
FROM rolls WHERE chance IS NOT NULL AND is_who(who_id);

-- The hits that fair dice would give a group of `throws`. It adds whole 36ths, so it is exact.
CREATE TEMP MACRO expected_of(chance) AS sum(round(36 * chance)) / 36;

-- The chance of exactly so many hits in so many tries, each with the same chance.
CREATE TEMP MACRO binomial(hits, tries, chance) AS CASE
    WHEN chance IN (0, 1) THEN (hits = tries * chance)::DOUBLE
    ELSE exp(
        lgamma(tries + 1) - lgamma(hits + 1) - lgamma(tries - hits + 1)
        + hits * ln(chance) + (tries - hits) * ln(1 - chance)
    )
END;

-- A chance as a percentage, with two decimals or as many more as it needs to show.
CREATE TEMP MACRO as_pct(chance) AS
round(100 * least(chance, 1), greatest(2, -1 - floor(log10(greatest(chance, 1e-12))))::INTEGER);

-- Takes the name of a query with `batch`, `chance` and `is_hit`. For each batch, it gives the exact
-- chance that fair dice would give that many hits or fewer, and that many or more.
CREATE TEMP MACRO exact_odds(source) AS TABLE
WITH RECURSIVE alike AS MATERIALIZED (
    SELECT batch, chance, count(*) AS tries, count_if(is_hit) AS hits,
        expected_of(chance) AS expected,
        row_number() OVER (PARTITION BY batch ORDER BY chance) AS step
    FROM query_table(source) GROUP BY batch, chance
),
ways AS MATERIALIZED (
    SELECT batch, step, hits, binomial(hits, tries, chance) AS odds
    FROM (SELECT batch, step, chance, tries, unnest(range(tries + 1)) AS hits FROM alike)
    WHERE odds > 1e-30
),
-- The chance of each number of hits, taking in the rolls of one chance at each step.
spread(batch, step, hits, odds) AS (
    SELECT batch, step, hits, odds FROM ways WHERE step = 1
    UNION ALL
    SELECT ways.batch, ways.step, spread.hits + ways.hits, sum(spread.odds * ways.odds)
    FROM spread JOIN ways ON ways.batch = spread.batch AND ways.step = spread.step + 1
    GROUP BY ALL
),
seen AS (
    SELECT batch, max(step) AS step, sum(tries)::INTEGER AS rolls, sum(hits)::INTEGER AS hits,
        round(sum(expected), 2) AS expected
    FROM alike GROUP BY batch
)
SELECT batch, rolls, seen.hits, expected,
    as_pct(coalesce(sum(odds) FILTER (spread.hits <= seen.hits), 0)) AS as_bad_pct,
    as_pct(coalesce(sum(odds) FILTER (spread.hits >= seen.hits), 0)) AS as_good_pct
FROM seen JOIN spread USING (batch, step)
GROUP BY batch, rolls, seen.hits, expected;

-- Each session's dice, judged exactly. One night in twenty is `unlucky`, and one `lucky`.
CREATE TEMP TABLE night_dice AS
WITH by_night AS (SELECT session AS batch, chance, is_hit FROM throws WHERE session IS NOT NULL)
SELECT batch AS session, rolls, hits, expected, as_bad_pct, as_good_pct,
    CASE
        WHEN rolls < 5 THEN 'too few to tell'
        WHEN as_bad_pct <= 5 THEN 'unlucky'
        WHEN as_good_pct <= 5 THEN 'lucky'
        -- Even the worst that could happen, or the best, is nothing out of the way.
        WHEN hits IN (0, rolls) THEN 'too few to tell'
        ELSE 'as expected'
    END AS verdict
FROM exact_odds('by_night');
