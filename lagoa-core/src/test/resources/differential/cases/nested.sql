SELECT shop, max(struct(units, price, id)), min(struct(units, price, id)), max(tags), min(tags), max_by(id, struct(day, -id)), min_by(tags, struct(weight, id)) FROM sales GROUP BY shop;
SELECT max(IF(id > 3, struct(weight, tags), NULL)), min(IF(id > 3, struct(weight, tags), NULL)), max(struct(id)) FILTER (WHERE id > 9) FROM sales;
SELECT id FROM sales ORDER BY struct(units, struct(weight, shop)), id;
SELECT id FROM sales ORDER BY IF(id = 6, NULL, struct(price, tags)) DESC, id;
SELECT id, rank() OVER (ORDER BY tags DESC NULLS FIRST), min(struct(units, id)) OVER (PARTITION BY shop) FROM sales;
SELECT a.id, b.id FROM sales a JOIN sales b ON (a.units, a.weight) = (b.units, b.weight) OR (a.shop, a.price) < (b.shop, b.price);
SELECT * FROM (SELECT id % 2 AS odd, shop, units, price FROM sales) PIVOT (sum(price), count(price) AS n FOR (shop, units) IN (('a', 3) AS a3, ('a', NULL) AS a, (NULL, 3) AS none, ('b', 7)));
SELECT * FROM (SELECT shop, day, tags[size(tags) - 1] AS tag FROM sales WHERE id <> 2) PIVOT (max(tag) FOR (shop, day) IN (('a', DATE '2024-01-31'), ('b', DATE '2024-02-29')));
