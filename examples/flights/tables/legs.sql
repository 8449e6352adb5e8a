-- A row for each flight, with its date, its hours in the air and the name of its destination.
SELECT
  flights.*,
  make_date(flights.year, flights.month, flights.day) AS flight_date,
  flights.air_time / 60 AS duration_hrs,
  airports.name AS dest_name
FROM flights
LEFT JOIN airports ON airports.faa = flights.dest
