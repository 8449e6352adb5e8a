# A Brazilian date table and its Power BI model, with no data files.
# Build it with: ./lagoa build examples/calendario
name: calendario
timezone: America/Sao_Paulo

calendar:
  table: calendario
  locale: pt-BR
  start: 2020-01-01
  future_years: 5
  fiscal_start_month: 4
  holidays: BR-SP/São Paulo
  observe: customary
