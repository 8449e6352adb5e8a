-- Each case starts with "-- case NAME". @t and @u stand for tables of its own, and @dir for a folder outside the lakehouse.
-- A statement that says "not on Spark" must also have run elsewhere.
-- Plain `mvn verify` runs the cases whose names start with "slice".

-- case slice_inserts
CREATE TABLE @t AS SELECT 1 AS id, 'a' AS name, CAST(1.5 AS decimal(5,2)) AS price;
INSERT INTO @t (price, id) VALUES (2.345, 2.9);
INSERT INTO @t VALUES (3, 'c', 1000);
INSERT OVERWRITE @t SELECT id + 1, name, price FROM @t WHERE id IN (SELECT max(id) FROM @t);

-- case slice_location
CREATE TABLE @t USING delta LOCATION '@dir' AS SELECT 1 AS v;
CREATE OR REPLACE TABLE @t AS SELECT 2 AS v;

-- case slice_cache
CREATE TABLE @t AS SELECT 1 AS v;
CACHE TABLE @t;
INSERT INTO @t VALUES (2);
SELECT sum(v) FROM @t WHERE rand() < 2;

-- case create
CREATE TABLE @t AS SELECT id FROM range(3);
CREATE TABLE @t AS SELECT 1 AS other;
CREATE TABLE IF NOT EXISTS @t AS SELECT 1 / 0 AS other;
CREATE TABLE @u AS SELECT 1 AS a, 2 AS A;
CREATE TABLE @u AS SELECT 1 / id AS a FROM range(3);
REPLACE TABLE @u AS SELECT 1 AS a;
CREATE TABLE IF NOT EXISTS @u AS WITH w AS (SELECT id FROM @t) SELECT a.id FROM w a JOIN w b ON a.id < b.id;
CREATE OR REPLACE TABLE @t AS SELECT id * 2 AS ID, 'x' AS name FROM @t WHERE id < 0;
CREATE OR REPLACE TABLE @u AS SELECT 1 / id AS a FROM range(3);
SELECT count(*) FROM @t VERSION AS OF 0;

-- case types
CREATE TABLE @t AS SELECT true AS b, 1Y AS t, 1S AS s, 1L AS l, CAST('NaN' AS float) AS f, -0.0D AS d, 1.50BD AS small, CAST(1e30 AS decimal(38,6)) AS wide, X'00ff' AS bytes, '' AS text, DATE '0001-01-01' AS day, TIMESTAMP '1500-02-28 23:59:59.999999' AS at, array(1, NULL) AS list, array(1) AS whole, map('k', array(1.5)) AS pairs, named_struct('a', 1, 'b', named_struct('c', 'x')) AS nested;
INSERT INTO @t (list) VALUES (array());
SELECT count(*) FROM @t WHERE f > 1 AND day < DATE '1000-01-01' AND at < TIMESTAMP '1500-03-01 00:00:00' AND rand() < 2;

-- case casts
CREATE TABLE @t AS SELECT 1 AS i, 'a' AS s, DATE '2024-01-01' AS d, TIMESTAMP '2024-01-01 00:00:00' AS at, 1.0F AS f, CAST(1 AS decimal(4,1)) AS n;
INSERT INTO @t VALUES (2.7D, 12.50, TIMESTAMP '2024-03-01 23:00:00', DATE '2024-03-01', 0.1D, 1.25);
INSERT INTO @t (i) VALUES (3000000000);
INSERT INTO @t (i) SELECT id + 2147483647 FROM range(2);
INSERT INTO @t (i) VALUES ('12');
INSERT INTO @t (i) VALUES ('twelve');
INSERT INTO @t (i) VALUES (CAST('NaN' AS double));
INSERT INTO @t (n) SELECT id * 1000 FROM range(2);
INSERT INTO @t (s, at) VALUES (1e10D, TIMESTAMP_NTZ '2024-03-01 01:02:03');
INSERT INTO @t (d) VALUES (1);
INSERT INTO @t (i) VALUES (true);
SET spark.sql.ansi.enabled = false;
INSERT INTO @t (i) SELECT id + 2147483647 FROM range(2);
INSERT INTO @t (i, n) VALUES ('twelve', 5);
SET spark.sql.storeAssignmentPolicy = LEGACY;
INSERT INTO @t (i, n) SELECT id + 2147483647, id * 1000 FROM range(2);

-- case columns
CREATE TABLE @t AS SELECT 1 AS a, 2 AS b, 'x' AS c;
INSERT INTO @t SELECT 3 AS b, 4 AS a, 'y' AS c;
INSERT INTO @t BY NAME SELECT 'z' AS C, 5 AS b, 6L AS a;
INSERT INTO @t BY NAME SELECT 7 AS b;
INSERT INTO @t BY NAME SELECT 7 AS a, 8 AS b, 'w' AS c, 9 AS extra;
INSERT INTO @t BY NAME SELECT 7 AS a, 8 AS a;
INSERT INTO @t VALUES (1, 2);
INSERT INTO @t VALUES (1, 2, 'x', 4);
INSERT INTO @t (a, a) VALUES (1, 2);
INSERT INTO @t (a, nope) VALUES (1, 2);
INSERT INTO @t VALUES (DEFAULT, NULL, DEFAULT);
INSERT INTO @t SELECT a, a, a FROM @t WHERE a = 1;
WITH w AS (SELECT 10 AS n) INSERT INTO @t SELECT n, n + 1, 'cte' FROM w;
FROM range(2) INSERT INTO @t SELECT id, 0, 'first' INSERT INTO @t SELECT 0, id, 'second';
INSERT OVERWRITE @t BY NAME SELECT 1 AS b, 2 AS a, 'n' AS c;
INSERT OVERWRITE @t (c, a) VALUES ('o', 1);
INSERT INTO @t REPLACE WHERE true SELECT 8, 9, 'r';
INSERT OVERWRITE @t SELECT * FROM @t WHERE false;

-- case nested
CREATE TABLE @t AS SELECT named_struct('a', 1, 'b', 2) AS s, array(named_struct('a', 1, 'b', 2)) AS l, map('k', 1) AS m;
INSERT INTO @t SELECT named_struct('b', 3, 'a', 4), array(named_struct('b', 3, 'a', 4)), map('k', 2L);
INSERT INTO @t BY NAME SELECT named_struct('b', 5, 'a', 6) AS s, array(named_struct('b', 5, 'a', 6)) AS l, map('k', 3) AS m;
INSERT INTO @t (s) SELECT named_struct('B', 7, 'A', 8);
INSERT INTO @t (s) SELECT named_struct('a', 9);
INSERT INTO @t SELECT named_struct('x', 1L, 'y', 2L), NULL, NULL;
INSERT INTO @t SELECT IF(id = 0, NULL, named_struct('a', id, 'b', id)), array(), map() FROM range(2);

-- case partitions
CREATE TABLE @t PARTITIONED BY (p, day) AS SELECT 1 AS v, 'a' AS p, DATE '2024-01-01' AS day;
INSERT INTO @t VALUES (2, '', NULL);
INSERT INTO @t VALUES (3, NULL, DATE '1500-01-01'), (4, 'a/b=c %20ç', DATE '2024-01-01'), (6, ' a ', NULL);
INSERT INTO @t PARTITION (p = 'b', day) VALUES (7, DATE '2024-01-02');
INSERT OVERWRITE @t PARTITION (p = 'a', day) VALUES (8, DATE '2024-01-03');
SET spark.sql.sources.partitionOverwriteMode = dynamic;
INSERT OVERWRITE @t VALUES (9, 'b', DATE '2024-01-02');
RESET spark.sql.sources.partitionOverwriteMode;
INSERT OVERWRITE @t VALUES (10, 'c', NULL);
CREATE OR REPLACE TABLE @t AS SELECT * FROM @t;

-- case constraints
CREATE TABLE @t (id int NOT NULL COMMENT 'the key', code varchar(2), padded char(3));
INSERT INTO @t VALUES (1, 'ab', 'x');
INSERT INTO @t VALUES (NULL, 'ab', 'x');
INSERT INTO @t VALUES (2, 'abc', 'x');
CREATE TABLE @u AS SELECT * FROM @t;
INSERT INTO @u VALUES (NULL, 'abc', 'x');
CREATE OR REPLACE TABLE @u AS SELECT id FROM @t;
ALTER TABLE @u ADD CONSTRAINT positive CHECK (id > 0);
INSERT INTO @u VALUES (-1);
CREATE OR REPLACE TABLE @t AS SELECT CAST('a' AS varchar(1)) AS code;

-- case properties
CREATE TABLE @t COMMENT 'old' TBLPROPERTIES (owner_team = 'sales') AS SELECT 1 AS v;
INSERT OVERWRITE @t VALUES (2);
CREATE OR REPLACE TABLE @t AS SELECT 3 AS v;
SET spark.databricks.delta.properties.defaults.appendOnly = true;
CREATE TABLE @u AS SELECT 1 AS v;
RESET spark.databricks.delta.properties.defaults.appendOnly;
INSERT OVERWRITE @u VALUES (2);
SET spark.databricks.delta.schema.autoMerge.enabled = true;
INSERT INTO @t SELECT 4 AS v, 5 AS extra;

-- case collations
CREATE TABLE @t AS SELECT 'a' COLLATE UTF8_LCASE AS v;
CREATE TABLE @t AS SELECT 'a' AS v;
INSERT INTO @t SELECT 'A' COLLATE UTF8_LCASE;
SELECT count(*) FROM @t WHERE v = 'A';

-- case location
CREATE TABLE @t USING delta LOCATION '@dir' AS SELECT 1 AS v;
INSERT INTO @t VALUES (2);
CREATE TABLE @t AS SELECT 3 AS v;
CREATE TABLE IF NOT EXISTS @t AS SELECT 3 AS v;
INSERT OVERWRITE @t VALUES (4);
CREATE OR REPLACE TABLE @t AS SELECT v + 1 AS w FROM @t;
SELECT * FROM delta.`@dir`;
DROP TABLE @t;
CREATE TABLE @t AS SELECT 6 AS v;
SELECT * FROM delta.`@dir`;

-- case other_formats
CREATE TABLE @t USING parquet AS SELECT 1 AS v;
INSERT INTO @t VALUES (2);
CREATE TABLE IF NOT EXISTS @t AS SELECT 3 AS v;
CREATE OR REPLACE TABLE @t AS SELECT 4 AS v;
SET spark.sql.sources.default = parquet;
CREATE TABLE @u AS SELECT 1 AS v;

-- case views
CREATE VIEW @t AS SELECT 1 AS v;
CREATE TABLE @t AS SELECT 2 AS v;
CREATE OR REPLACE TABLE @t AS SELECT 2 AS v;
INSERT INTO @t VALUES (2);
CREATE TABLE @u AS SELECT 1 AS v;
CREATE TEMP VIEW total AS SELECT sum(v) AS v FROM @u;
INSERT INTO @u VALUES (2);
SELECT * FROM total;
CREATE OR REPLACE TABLE @u AS SELECT 5 AS v, 6 AS w;
SELECT * FROM total WHERE rand() < 2;
CREATE TEMP VIEW @u AS SELECT 9 AS v;
CREATE OR REPLACE TABLE @u AS SELECT v + 1 AS v FROM @u;
DROP VIEW @u;

-- case cache
CREATE TABLE @t AS SELECT 1 AS v;
CACHE TABLE doubled AS SELECT v * 2 AS v FROM @t;
CACHE LAZY TABLE @t;
INSERT INTO @t SELECT v + 1 FROM @t;
SELECT sum(v) FROM doubled;
INSERT OVERWRITE @t VALUES (5);
SELECT sum(v) FROM doubled WHERE rand() < 2;
CREATE OR REPLACE TABLE @t AS SELECT 6 AS v;
SELECT sum(v) FROM doubled WHERE rand() < 2;
CACHE TABLE @t;
CREATE OR REPLACE TABLE @t AS SELECT 'x' AS other, 7L AS v;
SELECT * FROM @t WHERE rand() < 2;
CACHE TABLE @t;
DROP TABLE @t;
CREATE TABLE @t AS SELECT 'y' AS other, 8L AS v;
SELECT * FROM @t WHERE rand() < 2;
CACHE TABLE moment AS SELECT now() AS at FROM range(1);
CREATE TABLE @u AS SELECT count(*) AS n FROM moment WHERE at < now();

-- case changes
CREATE TABLE @t AS SELECT id, 0 AS v FROM range(3);
UPDATE @t SET v = 1 WHERE id = 1;
INSERT INTO @t SELECT id + 10, v FROM @t;
DELETE FROM @t WHERE id = 10;
ALTER TABLE @t ADD COLUMN note string COMMENT 'free text';
INSERT INTO @t VALUES (20, 2, 'n');
MERGE INTO @t t USING (SELECT 20L AS id, 3 AS v, 'm' AS note) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET *;
INSERT OVERWRITE @t SELECT * FROM @t WHERE v > 0;
CREATE TABLE @u AS SELECT * FROM @t;

-- case slice_overwrites
CREATE TABLE @t (id INT NOT NULL, name VARCHAR(3), p STRING) USING delta PARTITIONED BY (p);
INSERT /* not on Spark */ INTO @t VALUES (1, 'abc', 'a'), (2, NULL, 'b'), (3, 'çãé', NULL);
INSERT /* not on Spark */ OVERWRITE @t PARTITION (p = 'a') VALUES (4, 'd');

-- case overwrites
CREATE TABLE @t USING delta PARTITIONED BY (p, q) AS SELECT CAST(id AS INT) AS v, elt(id % 3 + 1, 'a', 'b', NULL) AS p, CAST(id % 2 AS INT) AS q FROM range(12);
INSERT /* not on Spark */ OVERWRITE @t PARTITION (p = 'a', q = 1) VALUES (100);
INSERT /* not on Spark */ OVERWRITE @t PARTITION (p = 'b', q) VALUES (101, 5);
INSERT /* not on Spark */ OVERWRITE @t PARTITION (p = NULL, q = '0') SELECT max(v) + 1 FROM @t;
INSERT /* not on Spark */ OVERWRITE @t PARTITION (p = 'b', q = 5) SELECT 1 WHERE false;
INSERT /* not on Spark */ INTO @t REPLACE WHERE v < 6 AND p IN ('a', 'z') VALUES (1, 'z', 1);
INSERT /* not on Spark */ INTO @t REPLACE WHERE v BETWEEN 5 AND 6 OR p = 'y' VALUES (5, 'x', 1), (50, 'y', NULL);
INSERT INTO @t REPLACE WHERE p = 'a' VALUES (1, 'b', 1);
INSERT INTO @t REPLACE WHERE p = 'a' VALUES (1, NULL, 1);
INSERT INTO @t REPLACE WHERE v % 2 = 0 VALUES (2, 'b', 1);
INSERT /* not on Spark */ INTO @t REPLACE WHERE NOT (q <= 0) SELECT v, p, 7 FROM @t WHERE q = 1;
INSERT OVERWRITE @t PARTITION (p = '', q = 1) VALUES (7);
SET spark.sql.sources.partitionOverwriteMode = dynamic;
INSERT /* not on Spark */ OVERWRITE @t VALUES (8, 'x', 7), (9, NULL, 0), (10, 'new', 0);
INSERT /* not on Spark */ OVERWRITE @t PARTITION (p = 'new', q) VALUES (11, 1);
INSERT /* not on Spark */ OVERWRITE @t PARTITION (p = 'new', q = 0) VALUES (12);
INSERT /* not on Spark */ OVERWRITE @t SELECT * FROM @t WHERE false;
INSERT INTO @t REPLACE WHERE true VALUES (13, 'new', 1);
CREATE OR REPLACE TABLE @u AS SELECT 1 AS v;
INSERT /* not on Spark */ OVERWRITE @u VALUES (2);
INSERT OVERWRITE @u SELECT 3 WHERE false;

-- case lengths_and_defaults
CREATE TABLE @t (id INT NOT NULL, name VARCHAR(3), code CHAR(2)) USING delta;
INSERT /* not on Spark */ INTO @t VALUES (1, 'a', 'xy');
INSERT INTO @t VALUES (2, 'abc  ', 'x');
INSERT INTO @t VALUES (3, 'abcd', 'xy');
INSERT INTO @t VALUES (3, 'abc', 'xyz');
INSERT INTO @t SELECT nullif(id, 1), 'a', 'xy' FROM range(2);
INSERT INTO @t (name) SELECT 'a' WHERE false;
INSERT /* not on Spark */ INTO @t (id) VALUES (4);
INSERT OVERWRITE @t SELECT id + 1, name, code FROM @t;
UPDATE @t SET name = 'z' WHERE code = 'x';
CREATE TABLE @u (id INT NOT NULL, name VARCHAR(3) DEFAULT 'new', n INT DEFAULT 6 * 7) USING delta TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported');
INSERT /* not on Spark */ INTO @u VALUES (1, DEFAULT, DEFAULT), (2, NULL, 5);
INSERT /* not on Spark */ INTO @u (id) VALUES (3);
INSERT /* not on Spark */ INTO @u BY NAME SELECT 4 AS id;
UPDATE /* not on Spark */ @u SET name = 'ok' WHERE id = 1;
UPDATE @u SET name = 'long' WHERE id = 1;
UPDATE @u SET id = NULL WHERE id = 1;
UPDATE @u SET n = DEFAULT;
MERGE /* not on Spark */ INTO @u USING (SELECT 9 AS k) ON id = k WHEN NOT MATCHED THEN INSERT (id) VALUES (k);
ALTER /* not on Spark */ TABLE @u ADD COLUMN more DATE;
DELETE /* not on Spark */ FROM @u WHERE more IS NULL AND id > 3;

-- case edits
CREATE TABLE @t USING delta COMMENT 'kept' TBLPROPERTIES (team = 'sales') AS SELECT id, named_struct('a', 1, 'b', 'x') AS s, array(id) AS l, map('k', id) AS m, TIMESTAMP '2024-01-01 00:00:00' AS at, CAST(id AS DOUBLE) AS file_row_number FROM range(4);
UPDATE /* not on Spark */ @t SET s.a = id * 2, l = array(1.5, NULL) WHERE id < 2;
UPDATE /* not on Spark */ @t SET s = named_struct('b', 5, 'a', '6') WHERE id = 3;
UPDATE /* not on Spark */ @t SET s = NULL, m = map('j', 1) WHERE id = 2;
UPDATE /* not on Spark */ @t SET s.b = 'y';
CREATE TEMP VIEW given AS SELECT id + 2 AS id, s, l, m, at, -0.0D AS file_row_number FROM @t;
MERGE /* not on Spark */ INTO @t USING given ON t.id = given.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
MERGE /* not on Spark */ INTO @t USING (SELECT 0.0D AS k) ON file_row_number = k WHEN MATCHED AND id < 4 THEN UPDATE SET l = NULL;
MERGE INTO @t USING (SELECT 1 AS k) ON id = k WHEN MATCHED THEN UPDATE SET s.a = 9;
MERGE WITH SCHEMA EVOLUTION INTO @t USING (SELECT 50 AS id, 1 AS extra) g ON t.id = g.id WHEN NOT MATCHED THEN INSERT *;
ALTER /* not on Spark */ TABLE @t ADD COLUMNS (note STRING COMMENT 'why', parts ARRAY<DECIMAL(5,1)>);
ALTER TABLE @t ADD COLUMN NOTE INT;
ALTER TABLE @t ADD COLUMN first_one VARCHAR(2) FIRST;
UPDATE @t SET note = 'a', note = 'b';
UPDATE @t SET note = max(note);
DELETE FROM @t WHERE id IN (SELECT id FROM given);
DECLARE VARIABLE least_id = 4;
DELETE /* not on Spark */ FROM @t WHERE id >= least_id;
SET TIME ZONE 'Asia/Tokyo';
UPDATE /* not on Spark */ @t SET at = '2024-05-01 10:00:00', note = at;
ALTER TABLE @t SET TBLPROPERTIES ('delta.enableChangeDataFeed' = true);
DELETE FROM @t WHERE id = 0;

-- case scripts
CREATE TABLE @t AS SELECT 0 AS v;
BEGIN
  DECLARE n INT DEFAULT 0;
  DECLARE EXIT HANDLER FOR DIVIDE_BY_ZERO BEGIN INSERT INTO @t VALUES (-1); END;
  again: WHILE n < 4 DO
    SET n = n + 1;
    IF n = 1 THEN INSERT INTO @t VALUES (n); ELSEIF n = 2 THEN ITERATE again; ELSE UPDATE @t SET v = v + n; END IF;
  END WHILE again;
  FOR r AS SELECT v FROM @t ORDER BY v DO MERGE INTO @t USING (SELECT r.v + 100 AS k) ON false WHEN NOT MATCHED THEN INSERT (v) VALUES (k); END FOR;
  CASE n WHEN 4 THEN DELETE FROM @t WHERE t.v = 7; ELSE SELECT 1; END CASE;
  UPDATE @t SET v = v / (n - 4);
  DELETE FROM @t;
END;
BEGIN INSERT INTO @t VALUES (5); INSERT INTO @t SELECT missing; END;
