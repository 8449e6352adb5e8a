-- Each statement runs on a fresh table, which @ stands for. Every second one is partitioned by p.
-- Plain `mvn verify` runs those above the line that starts the whole set.

MERGE INTO @ t USING (VALUES (1, 'x', 1), (2, 'y', 2), (3, 'z', 3), (NULL, 'u', 4), (30, 'v', 5), (31, 'w', 6) v(id, name, k)) s ON t.id = s.id
WHEN MATCHED AND k = 1 THEN DELETE
WHEN MATCHED AND k = 2 THEN UPDATE SET name = s.name, price = k / 3
WHEN NOT MATCHED AND k = 5 THEN INSERT (id, n) VALUES (id, '12')
WHEN NOT MATCHED BY TARGET AND k < 6 THEN INSERT (name) VALUES (name)
WHEN NOT MATCHED BY SOURCE AND id > 9 THEN DELETE
WHEN NOT MATCHED BY SOURCE AND n = 1 THEN UPDATE SET n = -n;
MERGE INTO @ t USING (SELECT id + 9 AS id, name, n, price, day, p FROM @ WHERE id < 5) s ON t.id >= s.id AND t.id < s.id + 1
WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
MERGE INTO @ t USING (VALUES (1), (1) v(id)) s ON t.id = s.id WHEN MATCHED AND n = 1 THEN UPDATE SET n = 0;
UPDATE @ SET p = 'new', n = id * 2.6 WHERE id > 8 OR id IS NULL;
UPDATE @ SET n = id * 1000000000L;
DELETE FROM @ WHERE p = 'a' OR n > 2;
INSERT INTO @ (P, id, day) VALUES ('z', 2.9, '2024-02-29'), (NULL, NULL, NULL);

-- whole
MERGE INTO @ t USING (VALUES (1), (1), (6), (6), (50), (50) v(id)) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (id);
MERGE INTO @ t USING (VALUES (1), (1), (50), (50) v(id)) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (id);
MERGE INTO @ t USING (VALUES (1), (1) v(id)) s ON t.id = s.id WHEN NOT MATCHED BY SOURCE THEN DELETE;
MERGE INTO @ t USING (VALUES (1), (1) v(id)) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = 9;
MERGE INTO @ t USING (VALUES (1), (1) v(id)) s ON t.id = s.id WHEN MATCHED AND true THEN DELETE;
MERGE INTO @ t USING (VALUES (1) v(id)) s ON true WHEN MATCHED THEN UPDATE SET t.n = s.id;
MERGE INTO @ USING (VALUES ('1'), ('02') v(k)) s ON id = k WHEN MATCHED THEN UPDATE SET N = k, name = NULL;
WITH s AS (SELECT id, count(*) AS c FROM @ GROUP BY id) MERGE INTO lakehouse.@ t USING s ON t.id <=> s.id WHEN MATCHED THEN UPDATE SET n = c;
MERGE INTO @ t USING (SELECT 1 AS id WHERE false) s ON t.id = s.id WHEN NOT MATCHED BY SOURCE THEN DELETE;
MERGE INTO @ t USING (VALUES (2, 'x') v(id, n)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = s.n;
MERGE INTO @ t USING (VALUES (2, 0), (3, 1) v(id, d)) s ON t.id = s.id WHEN MATCHED AND d <> 0 THEN UPDATE SET n = 6 / d;
UPDATE @ SET id = n, n = id;
UPDATE @ SET n = 1 / (id - 3);
UPDATE @ SET n = 10 / (id - 3) WHERE id <> 3;
UPDATE @ SET price = 1000 WHERE id = 1;
UPDATE @ SET day = current_date() WHERE day < current_timestamp();
UPDATE @ SET n = 1 WHERE false;
DELETE FROM @;
DELETE FROM @;
DELETE FROM @ WHERE p IS NULL;
DELETE FROM @ WHERE id NOT IN (1, NULL);
INSERT INTO @ VALUES (20, 12.50, '7', 1.005, TIMESTAMP '2024-03-01 23:00:00', 1), (21, NULL, '8', 2, NULL, 2);
INSERT INTO @ SELECT n, p, id, n / 3, day, name FROM @ WHERE id < 3;
INSERT OVERWRITE @ SELECT * FROM @ WHERE id > 8;
INSERT OVERWRITE @ (name, p) VALUES (1e10D, true);
INSERT INTO @ (id) VALUES (3000000000);
INSERT INTO @ SELECT id + 2147483647L, name, n, price, day, p FROM @;
INSERT INTO @ (price) SELECT id * 1000 FROM range(2);
INSERT INTO @ (n) VALUES ('twelve');
INSERT INTO @ (n) VALUES (CAST('NaN' AS double));
INSERT INTO @ (n, id) VALUES (true, '12');
INSERT INTO @ VALUES (true, X'41', TIMESTAMP '1970-01-01 00:00:07', '1.239', '2024-1-2', DATE '2024-01-01');
