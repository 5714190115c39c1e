-- Outcomes by move.

-- part moves: By move
-- bar: hit_pct
SELECT move, unnest(outcomes(outcome))
FROM chosen_rolls WHERE move IS NOT NULL
GROUP BY move
ORDER BY count(*) DESC, move;

-- part pcs: By PC and move
-- bar: hit_pct
SELECT who, move, unnest(outcomes(outcome))
FROM chosen_rolls WHERE move IS NOT NULL
GROUP BY who, move
ORDER BY who, count(*) DESC, move;
