WITH t AS (SELECT shop, count(*) AS n, avg(units) AS a, stddev(units) AS d, sum(total) AS s FROM priced GROUP BY shop)
SELECT *, row_number() OVER (ORDER BY s DESC) AS place FROM t UNION ALL SELECT *, 0 FROM t ORDER BY n LIMIT 5
