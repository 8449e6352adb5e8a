CREATE TEMP VIEW names AS SELECT * FROM posexplode(array('Ágata', 'agata', 'Zé', 'zebra', 'Ação', 'acao', 'açao ', 'Érica', 'É', 'e\u0301', 'İ', 'i', 'ß', 'ss', 'ΟΣ', 'ος', '😀', '10', '9', ' ', '', NULL)) AS t(id, name);
SELECT id FROM names ORDER BY name COLLATE pt, id;
SELECT id FROM names ORDER BY name COLLATE UNICODE_CI_AI DESC, id;
SELECT id FROM names ORDER BY name COLLATE UTF8_LCASE, id DESC;
SELECT id FROM names ORDER BY name COLLATE UTF8_BINARY_RTRIM NULLS LAST, id;
SELECT id FROM names WHERE name COLLATE UNICODE_CI_AI = 'ACAO';
SELECT count(*) /* declines */ FROM names GROUP BY name COLLATE UTF8_LCASE;
