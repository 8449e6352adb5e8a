-- The airports that some flight goes to.
SELECT airports.*
FROM airports
WHERE airports.faa IN (SELECT flights.dest FROM flights)
