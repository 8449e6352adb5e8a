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
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) /* declines */ SELECT * FROM n;
