SELECT s.*, make_date(s.year, 1, 2) AS day, s.units / 60 AS share, round(s.price * s.units, 1) AS total,
       CASE WHEN p.name LIKE 'S%' THEN upper(p.name) ELSE coalesce(p.name, '') END AS label
FROM sales s LEFT JOIN shops p ON s.shop = p.shop WHERE s.shop IN (SELECT shop FROM shops)
