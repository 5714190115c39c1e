-- Outcomes by PC and by stat.

-- part pcs: By PC
-- bar: hit_pct
FROM rolls_by_pc;

-- part stats: By stat
-- bar: hit_pct
SELECT stat, unnest(outcomes(outcome))
FROM chosen_rolls WHERE stat IS NOT NULL
GROUP BY stat
ORDER BY count(*) DESC, stat;
