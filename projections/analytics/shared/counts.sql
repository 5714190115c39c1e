-- True if a row's session and its character, or either of its two, are those asked for.
CREATE TEMP MACRO is_chosen
    (number, id) AS in_session(number) AND is_who(id),
    (number, one, other) AS in_session(number) AND (is_who(one) OR is_who(other));

-- True of each session up to the one asked for, without session zero. A trend covers these.
CREATE TEMP MACRO so_far(number) AS number BETWEEN 1 AND coalesce(chosen_session(), number);

-- The counts of a group's hits and misses. `unnest(outcomes(outcome))` makes them five columns.
CREATE TEMP MACRO outcomes(outcome) AS {
    rolls: count(*),
    strong: count_if(outcome = 'strong'),
    weak: count_if(outcome = 'weak'),
    miss: count_if(outcome = 'miss'),
    hit_pct: round(100 * count_if(outcome <> 'miss') / count(*))::INTEGER
};

-- The rows of `rolls` that were asked for.
CREATE TEMP VIEW chosen_rolls AS
SELECT who, who_id, move, stat, outcome FROM rolls WHERE is_chosen(session, who_id);

-- The outcomes of those rolls, for each PC.
CREATE TEMP VIEW rolls_by_pc AS
SELECT who, unnest(outcomes(outcome)) FROM rolls WHERE is_chosen(session, who_id)
GROUP BY who_id, who
ORDER BY count(*) DESC, who;

-- All that is counted, a row for each time: its `figure`, such as harm, and its `amount`.
CREATE TEMP VIEW amounts AS
SELECT 'rolls' AS figure, entry, session, who_id, NULL AS other_id, 1 AS amount FROM rolls
UNION ALL SELECT 'hits', entry, session, who_id, NULL, 1 FROM rolls WHERE outcome <> 'miss'
UNION ALL SELECT 'harm', entry, session, who_id, NULL, taken FROM harm WHERE taken > 0
UNION ALL SELECT 'corruption', entry, session, who_id, NULL, amount FROM corruption
UNION ALL SELECT 'intimacy', entry, session, who_id, partner_id, 1 FROM intimacy
UNION ALL SELECT 'debts', entry, session, debtor_id, creditor_id, 1 FROM debts
UNION ALL SELECT 'advances', entry, session, who_id, NULL, 1 FROM advances_earned;

-- The sum of each figure over a group of `amounts`, as in `unnest(totals(figure, amount))`.
CREATE TEMP MACRO totals(figure, amount) AS {
    rolls: coalesce(sum(amount) FILTER (figure = 'rolls'), 0),
    hits: coalesce(sum(amount) FILTER (figure = 'hits'), 0),
    harm: coalesce(sum(amount) FILTER (figure = 'harm'), 0),
    corruption: coalesce(sum(amount) FILTER (figure = 'corruption'), 0),
    intimacy: coalesce(sum(amount) FILTER (figure = 'intimacy'), 0),
    debts: coalesce(sum(amount) FILTER (figure = 'debts'), 0),
    advances: coalesce(sum(amount) FILTER (figure = 'advances'), 0)
};

-- A number that shows with no decimals if it is whole.
CREATE TEMP MACRO tidy_number(number) AS if(
    number = round(number),
    union_value(whole := number::BIGINT)::UNION(whole BIGINT, part DOUBLE),
    union_value(part := number::DOUBLE)::UNION(whole BIGINT, part DOUBLE)
);

-- How many of the sessions asked for each PC attended, without session zero.
CREATE TEMP VIEW attended AS
SELECT who_id, count(*) AS sessions FROM attendance WHERE in_play(session) GROUP BY who_id;

-- An amount for each of so many sessions.
CREATE TEMP MACRO per_session(amount, sessions) AS round(coalesce(amount, 0) / sessions, 2);

-- Each PC's `entries` of play in each session that they attended, and `everyones`.
CREATE TEMP VIEW night_shares AS
SELECT session, who_id, attendance.who, count(entry) AS entries,
    sum(count(entry)) OVER (PARTITION BY session) AS everyones
FROM attendance LEFT JOIN appearances USING (session, who_id)
WHERE in_play(session)
GROUP BY session, who_id, attendance.who;

-- One number as a whole percentage of another.
CREATE TEMP MACRO share_of(some_of, all_of) AS round(100 * some_of / nullif(all_of, 0))::INTEGER;

-- Each entry with its `position`, and how many sessions had `begun` by then, without session zero.
CREATE TEMP TABLE timeline AS
SELECT entry, session, position,
    count(starts.entry) OVER (ORDER BY position ROWS UNBOUNDED PRECEDING) AS begun
FROM entries LEFT JOIN (SELECT entry FROM sessions WHERE session > 0) AS starts USING (entry);

-- Each PC, with the entry at which they became one and its `position`.
CREATE TEMP TABLE pc_starts AS
SELECT id, pc_since AS entry, coalesce(position, 0) AS position
FROM characters LEFT JOIN timeline ON timeline.entry = pc_since WHERE kind = 'pc';

-- True if someone was a PC at a position in the story. What befell them as an NPC is an NPC's.
CREATE TEMP MACRO was_a_pc(someone, place_in_story) AS
place_in_story >= coalesce((SELECT pc.position FROM pc_starts AS pc WHERE pc.id = someone), 1e9);

-- Each figure's `amount` in each session, even if it is 0, with the `entries` behind it.
CREATE TEMP VIEW night_amounts AS
WITH kinds AS (
    SELECT * FROM unnest(['rolls', 'hits', 'harm', 'corruption', 'intimacy', 'debts', 'advances'])
        WITH ORDINALITY AS kinds(figure, place)
),
sums AS (
    SELECT session, figure, sum(amount) AS amount, list_sort(list_distinct(list(entry))) AS entries
    FROM amounts WHERE is_who(who_id) OR is_who(other_id)
    GROUP BY session, figure
)
SELECT session, figure, place, coalesce(amount, 0)::INTEGER AS amount,
    coalesce(entries, []) AS entries
FROM sessions CROSS JOIN kinds LEFT JOIN sums USING (session, figure);

-- Each figure's `trend`: its amounts, session by session.
CREATE TEMP VIEW figure_trends AS
SELECT figure, min(amount) AS least, max(amount) AS most, arg_max(amount, session) AS latest,
    list(amount ORDER BY session) AS trend
FROM night_amounts WHERE so_far(session)
GROUP BY figure, place
HAVING max(amount) > 0
ORDER BY place;
