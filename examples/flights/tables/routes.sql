-- Traffic and departure delay on each route, month by month.
SELECT
  year,
  month,
  origin,
  dest,
  count(*) AS n,
  avg(dep_delay) AS avg_delay,
  stddev(dep_delay) AS sd_delay,
  sum(duration_hrs) AS hours
FROM legs
GROUP BY year, month, origin, dest
