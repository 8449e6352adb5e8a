CREATE TEMP VIEW sales AS SELECT id, shop, CAST(day AS date) AS day, units, CAST(price AS decimal(18,2)) AS price, CAST(weight AS double) AS weight, tags FROM VALUES
  (1, 'a', '2024-01-31', 3L, 10.50, '1.5', array('x', 'y')),
  (2, 'a', '2024-02-01', NULL, 0.05, '-0.0', array()),
  (3, 'b', '2024-02-29', 0L, NULL, '0', NULL),
  (4, 'b', '2024-02-29', 7L, -3.33, 'NaN', array(NULL, 'x')),
  (5, NULL, NULL, 3L, 10.50, NULL, array('z')),
  (6, 'ç', '2023-12-31', -2L, 99999.99, '2.25', array('x')),
  (7, 'a', '2024-02-03', 7L, 1.01, '1.5', array('y')) AS t(id, shop, day, units, price, weight, tags);
CREATE TEMP VIEW shops AS SELECT * FROM VALUES ('a', 'North', '12'), ('b', 'South', 'n/a'), ('d', 'North', '7'), (NULL, NULL, NULL) AS t(shop, region, size);
