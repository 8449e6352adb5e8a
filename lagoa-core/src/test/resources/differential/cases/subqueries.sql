SELECT shop, (SELECT count(*) FROM sales s WHERE s.shop = p.shop) AS n FROM shops p;
SELECT id FROM sales s WHERE price > (SELECT avg(price) FROM sales o WHERE o.shop = s.shop);
SELECT id FROM sales s WHERE EXISTS (SELECT 1 FROM shops p WHERE p.shop = s.shop) OR id = 5;
SELECT id FROM sales WHERE shop NOT IN (SELECT shop FROM shops WHERE shop > 'a');
SELECT id, shop IN (SELECT shop FROM shops), shop NOT IN (SELECT shop FROM shops) FROM sales;
SELECT id FROM sales WHERE (shop, units) IN (SELECT shop, units FROM sales WHERE id > 3);
SELECT id FROM sales WHERE (shop, units) NOT IN (SELECT shop, units FROM sales WHERE id IN (2, 4));
SELECT shop, sum(units) FROM sales s GROUP BY shop HAVING sum(units) > (SELECT min(length(region)) FROM shops p WHERE p.shop = s.shop);
WITH totals AS (SELECT shop, sum(price) AS total FROM sales GROUP BY shop), best AS (SELECT max(total) AS most FROM totals)
SELECT a.shop, b.shop, a.total / most FROM totals a JOIN totals b ON a.total < b.total CROSS JOIN best;
SELECT id, (SELECT max(shop) FROM shops) FROM (SELECT * FROM sales ORDER BY id DESC) WHERE id IN (1, 2, 3, 4, 5, 6) ORDER BY id DESC LIMIT 3 OFFSET 1;
-- Spark gives false for an IN that is null, on whichever side of a NOT its optimizer leaves it.
SELECT count_if(shop IN (SELECT shop FROM shops WHERE shop = 'a')), count_if(shop NOT IN (SELECT shop FROM shops WHERE shop = 'a')) FROM sales;
SELECT id, CASE WHEN NOT (shop IN (SELECT shop FROM shops) OR id = 1) THEN 'no' ELSE 'maybe' END FROM sales;
SELECT id FROM (SELECT id, shop IN (SELECT shop FROM shops WHERE shop = 'a') AS known FROM sales WHERE shop IS NOT NULL) WHERE NOT known;
SELECT id /* declines */ FROM (SELECT id, shop IN (SELECT shop FROM shops WHERE shop = 'a') AS known FROM sales) WHERE NOT known;
SELECT nullif((shop, units) IN (SELECT shop, 3L FROM shops), false) /* declines */ FROM sales;
SELECT CAST(NULL AS string) IN (SELECT shop FROM shops p WHERE p.shop = s.shop) /* declines */ FROM sales s;
SELECT count(*), 'a' IN (SELECT shop FROM shops) /* declines */ FROM sales WHERE id < 0;
-- Spark computes these over no rows as it plans them.
SELECT (SELECT sum(units) / count(*) FROM sales s WHERE s.shop = p.shop) FROM shops p;
SELECT (SELECT count(units) / count(*) FROM sales s WHERE s.shop = p.shop) /* declines */ FROM shops p WHERE shop = 'a';
SELECT (SELECT sum(n) FROM (SELECT coalesce(min(id), 0) AS n FROM sales WHERE p.shop > 'a')) /* declines */ FROM shops p;
-- A rule that may raise an error must not let one outer row's null reach the others.
SELECT id FROM sales s WHERE units NOT IN (SELECT units FROM sales o WHERE o.shop = s.shop AND o.id <> s.id AND (o.id IN (SELECT units FROM sales WHERE units > 0)) IS NOT NULL);
SELECT id /* declines */ FROM sales s WHERE EXISTS (SELECT 1 FROM shops WHERE s.shop NOT IN (SELECT shop FROM shops));
