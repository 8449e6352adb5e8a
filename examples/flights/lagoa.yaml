name: flights
timezone: America/Sao_Paulo

# Synthetic data: see README.md.
sources:
  flights: data/flights_small.csv
  airports: data/airports.csv
  planes: data/planes.csv

calendar:
  table: calendario
  locale: pt-BR
  start: 2014-01-01
  future_years: 5
  fiscal_start_month: 4
  holidays: BR-SP/São Paulo
  observe: customary

model:
  tables: [legs, destinations, calendario]
  relationships:
    - legs.flight_date -> calendario.Data
    - legs.dest -> destinations.faa
