CREATE TEMP VIEW times AS SELECT timestamp_seconds(id * 7654321 - 400000000) AS at FROM range(400);
SELECT date_format(at, 'EEEE, d \'de\' MMMM yy, h:mm a'), date_format(at, 'E MMM D H:m:s.SSS'), date_format(CAST(at AS date), 'MM/yyyy'), from_unixtime(unix_timestamp(at), 'yyyyMMdd') FROM times;
SELECT to_date(date_format(at, 'd/M/yy'), 'd/M/yy'), to_timestamp(date_format(at, 'dd-MMM-yyyy HH'), 'dd-MMM-yyyy HH'), unix_timestamp(CAST(at AS string)), to_date(CAST(at AS string)) FROM times;
SELECT coalesce(try_to_timestamp(s, 'dd/MM/yyyy'), try_to_timestamp(s, 'yyyy-MM')) FROM VALUES ('29/02/2024'), ('29/02/2023'), ('2024-03'), (''), (NULL) AS t(s);
SELECT to_date(s, 'dd/MM/yyyy') FROM VALUES ('29/02/2024'), ('2024') AS t(s);
SELECT months_between(at, DATE '2024-02-29'), months_between(at, at - INTERVAL 1000 HOURS, false), at + INTERVAL 1 MONTH FROM times;
SELECT from_utc_timestamp(at, 'America/Sao_Paulo'), to_utc_timestamp(at, 'America/Sao_Paulo') FROM (SELECT timestamp_seconds(start + id * 1800) AS at FROM range(24), VALUES (1541282400), (1550350800) AS t(start));
SELECT date_format(at, 'QQQ') /* row by row */, from_utc_timestamp(at, 'Europe/Lisbon') /* row by row */ FROM times;
SELECT dayname(at), monthname(at), unix_millis(at), CAST(at - INTERVAL 0.5 SECONDS AS bigint), timestampdiff(DAY, at, TIMESTAMP '2000-01-01 12:00:00'), timestampadd(HOUR, -3, at) FROM times;
