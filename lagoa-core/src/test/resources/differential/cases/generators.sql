SELECT id, explode(tags) FROM sales;
SELECT id, posexplode_outer(tags) FROM sales;
SELECT id, k, v FROM sales LATERAL VIEW OUTER explode(IF(id > 2, map('u', units, 'i', id), NULL)) m AS k, v;
SELECT id, inline_outer(IF(id > 1, array(struct(shop, price), NULL), NULL)) FROM sales;
SELECT id, stack(2, 'units', units, 'none') FROM sales;
SELECT * FROM explode(sequence(DATE '2024-02-27', DATE '2024-03-01'));
SELECT id, word FROM sales, LATERAL explode(split(concat_ws(' ', tags), ' ')) AS w(word);
SELECT j, t.* FROM VALUES ('{"a": "ç\\n", "b": {"c": [1.50, null]}, "a.b": true}', 'a.b'), ('{"a": null, "a": 2}', NULL), ('[1]', 'a'), ('{"a": 1,', 'a'), (NULL, 'b') AS v(j, k) LATERAL VIEW json_tuple(j, 'a', 'b', k, 'a') t;
