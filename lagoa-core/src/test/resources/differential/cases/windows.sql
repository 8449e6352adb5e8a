SELECT id, row_number() OVER w, rank() OVER (ORDER BY units DESC), dense_rank() OVER (ORDER BY weight), ntile(3) OVER w FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id);
SELECT id, percent_rank() OVER w, cume_dist() OVER w FROM sales WINDOW w AS (ORDER BY units NULLS LAST);
SELECT id, lag(units) OVER w, lead(units, 2, -1) OVER w, lag(units, -1, id) OVER w, lag(units) IGNORE NULLS OVER w, nth_value(price, 3) IGNORE NULLS OVER w FROM sales WINDOW w AS (ORDER BY id);
SELECT id, sum(price) OVER (ORDER BY day), avg(price) OVER (PARTITION BY shop), count(*) OVER (), collect_list(units) OVER (ORDER BY id) FROM sales;
SELECT id, avg(units) OVER w, first(units) OVER w, last(price, true) OVER w, min(shop) OVER w FROM sales WINDOW w AS (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING);
SELECT id, count(*) OVER (ORDER BY units DESC RANGE BETWEEN 3 PRECEDING AND 1 FOLLOWING), sum(id) OVER (ORDER BY day RANGE BETWEEN 2 PRECEDING AND CURRENT ROW) FROM sales;
SELECT id, sum(id) OVER (ORDER BY CAST(day AS timestamp) RANGE BETWEEN INTERVAL 3 DAYS PRECEDING AND CURRENT ROW) FROM sales;
SELECT shop, sum(price) / sum(sum(price)) OVER () FROM sales GROUP BY shop;
SELECT id, sum(id) OVER (ORDER BY weight RANGE 1 PRECEDING) /* declines */ FROM sales;
