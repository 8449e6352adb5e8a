"""Each piece of everyday work as one writes it for DuckDB, on plain files: everyday_duckdb.py WORK"""

import sys

import duckdb

SALES = "'sales.parquet'"
TEXT = """
SELECT sum(length(strftime(day, '%d/%m/%Y'))), sum(length(regexp_replace(phone, '[^0-9]', '', 'g'))),
  count(*) FILTER (translate(customer, 'áéíóúãõç', 'aeiouaoc') LIKE 'Joao%'), max(string_split(customer, ' ')[2]),
  max(printf('%s-%05d', shop, units)) FROM {}"""
DECIMALS = """
SELECT sum(amount / units), sum(amount / mean) FROM (SELECT *, avg(amount) OVER (PARTITION BY shop) AS mean FROM {})"""
BRAZILIAN = """
SELECT * REPLACE (replace(replace(amount, '.', ''), ',', '.')::decimal(12, 2) AS amount)
FROM read_csv('brazilian.csv', encoding = 'latin-1', dateformat = '%d/%m/%Y', types = {'amount': 'varchar'})"""
BY_SHOP = "SELECT shop, sum(amount), count(*) FROM {} GROUP BY shop ORDER BY shop"


def saved(query: str, file: str = "duckdb.parquet") -> str:
    return f"COPY ({query}) TO '{file}'"


WORK = {
    "group": BY_SHOP.format(SALES),
    "view": f"CREATE TEMP VIEW large AS FROM {SALES} WHERE units > 5; {BY_SHOP.format('large')}",
    "merge": saved(f"FROM {SALES} ANTI JOIN 'changes.parquet' USING (id) UNION ALL FROM 'changes.parquet'"),
    "update": saved(f"SELECT * REPLACE (if(shop LIKE 'Recife%', units + 1, units) AS units) FROM {SALES}"),
    "delete": saved(f"FROM {SALES} WHERE units <> 7"),
    "text": TEXT.format(SALES),
    "decimals": DECIMALS.format(SALES),
    "export": saved(f"FROM {SALES}", "duckdb.csv"),
    "json": saved("FROM 'events.jsonl'"),
    "brazilian": saved(BRAZILIAN),
    "wide": saved("FROM 'wide.csv'"),
    "notes": saved("FROM 'notes.csv'"),
}

if __name__ == "__main__":
    for row in duckdb.execute(WORK[sys.argv[1]]).fetchall():
        print(*row, sep=",")
