CREATE TEMP VIEW amounts AS SELECT CAST(id AS int) + 1 AS n, CAST((id * id * id * 7919 % 999999999989 - 5000000) * 0.01 AS decimal(12,2)) AS a, CAST(pow(2, id % 39) AS bigint) * 0.01 AS power FROM range(600);
SELECT a / n, a / CAST(power AS decimal(12,2)), a / power, round(a / 3, 2), a % 0.07, bround(a, 1), sign(a), a * a / n, try_divide(a, n - 1) FROM amounts;
SELECT CAST(a / n AS double), CAST(a / n AS string), CAST(CAST(a AS double) AS string), CAST(CAST(a / n AS string) AS decimal(14,2)) FROM amounts;
SELECT n, avg(a) OVER (PARTITION BY n % 7), avg(a) OVER (ORDER BY n ROWS 31 PRECEDING), avg(a * a) OVER (ORDER BY n), a / sum(a) OVER (PARTITION BY n % 7) FROM amounts;
SELECT n % 5, avg(a), avg(a / n), avg(a) FILTER (WHERE n < 3), try_avg(a), sum(a) / count(*), sum(a * n) / sum(n) FROM amounts GROUP BY 1;
SELECT a / (n - 1) FROM amounts;
SELECT a / b, a / CAST(b AS decimal(22,2)), round(a / b, 2), CAST(a / b AS decimal(30,8)), round(CAST(a AS decimal(38,2)) / b, 5) FROM (SELECT CAST(shiftright(xxhash64(id), CAST(6 + id % 53 AS int)) /* row by row */ * 0.01 AS decimal(18,2)) AS a, CAST(IF(id % 2 = 0, 1, -1) * (id * 2654435761 % 99991 + 1) * CAST(pow(2, id % 41) AS bigint) * 0.01 AS decimal(18,2)) AS b FROM range(4000));
SELECT round(a / b, 5), CAST(a / b AS decimal(10,2)) FROM VALUES (CAST(0.01 AS decimal(38,2)), CAST(2000.01 AS decimal(38,2))), (0.01, 2000), (-1000, 200000.01) AS t(a, b);
