SELECT price / units FROM sales;
SELECT CAST(size AS int) FROM shops;
SELECT id + 2147483647 > 5 FROM sales;
SELECT sum(units + 9223372036854775000) FROM sales WHERE units > 0;
SELECT (SELECT shop FROM shops) FROM sales;
SELECT 1 / 0 FROM sales;
SELECT raise_error(shop) FROM shops WHERE shop = 'a';
SELECT nullif(100, -CAST(id - id - 128 AS tinyint)) FROM sales;
SELECT -(CAST('12345678901234567890123456789012345678' AS decimal(38,0)) + id), abs(CAST(-id AS decimal(38,2))), -weight FROM sales;
-- Spark never evaluates the part that would fail in these.
SELECT sum(id / units) FILTER (WHERE units <> 0), collect_list(id % units) FILTER (WHERE units > 0) FROM sales;
SELECT id FROM sales WHERE units <> 0 AND price / units > 1;
SELECT units = 0 OR id / units > 1, price + id / units FROM sales;
SELECT * FROM (SELECT shop, size FROM shops WHERE size RLIKE '^[0-9]+$') WHERE CAST(size AS int) > 10;
SELECT CASE WHEN id < 0 THEN 1 / 0 ELSE 1 END, try_sum(9223372036854775807) OVER () FROM sales;
SET spark.sql.ansi.enabled = false;
SELECT price / units, id + 2147483647, CAST(weight AS int), tags[5] FROM sales;
SELECT sum(units + 9223372036854775000) FROM sales;
SET spark.sql.ansi.enabled = true;
