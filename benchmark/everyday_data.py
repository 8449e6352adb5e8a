"""Seeded sales of 7 columns, in each form that the everyday benchmark reads. DuckDB and Polars write them."""

from pathlib import Path

import duckdb

WIDE_COLUMNS = 300
SALES = """
SELECT id,
  DATE '2019-01-01' + (hash(id, {seed}) % 2190)::int AS day,
  ['São Paulo', 'Brasília', 'Recife', 'Belém', 'Curitiba', 'Maceió', 'Manaus', 'Goiânia'][1 + (hash(id, {seed}, 1) % 8)::int]
    || ' ' || (hash(id, {seed}, 2) % 25) AS shop,
  ['João', 'Conceição', 'André', 'Luíza', 'Paulo'][1 + (hash(id, {seed}, 3) % 5)::int] || ' '
    || ['Araújo', 'Gonçalves', 'Lima', 'Simões'][1 + (hash(id, {seed}, 4) % 4)::int] || ' ' || (hash(id, {seed}, 5) % 5000) AS customer,
  printf('(%02d) 9%04d-%04d', 11 + hash(id, {seed}, 6) % 80, hash(id, {seed}, 7) % 10000, hash(id, {seed}, 8) % 10000) AS phone,
  1 + (hash(id, {seed}, 9) % 20)::int AS units,
  ((100 + hash(id, {seed}, 10) % 900000) / 100)::decimal(12, 2) AS amount
FROM range({start}, {end}, {step}) t(id)"""
BRAZILIAN = """
SELECT id, strftime(day, '%d/%m/%Y') AS day, shop, customer, phone, units,
  translate(format('{:,.2f}', amount::double), ',.', '.,') AS amount FROM sales"""


def write(folder: Path, rows: int, seed: int) -> None:
    """JSON Lines get half of the rows. A workbook, a wide table and long texts get fewer, down to a thousand."""
    db = duckdb.connect()
    db.execute("CREATE TABLE sales AS " + SALES.format(seed=seed, start=0, end=rows, step=1))
    few = max(1000, rows * 3 // 40)
    wide = ", ".join(f"hash(id, {seed}, {n}) % 100000 AS c{n}" if n % 3 else f"shop AS c{n}" for n in range(WIDE_COLUMNS))
    files = {
        "sales.parquet": "FROM sales",
        # A twentieth of the keys change, and a tenth as many are new.
        "changes.parquet": SALES.format(seed=seed + 1, start=0, end=rows * 11 // 10, step=20),
        "events.jsonl": f"FROM sales LIMIT {rows // 2}",
        "wide.csv": f"SELECT id, units, amount, {wide} FROM sales LIMIT {few // 3}",
        "notes.csv": f"SELECT id, units, amount, repeat(customer || ', \"' || md5(phone) || '\" ', 70) AS note FROM sales LIMIT {few // 3}",
    }
    for name, query in files.items():
        db.execute(f"COPY ({query}) TO '{folder / name}'")
    db.execute(f"COPY ({BRAZILIAN}) TO '{folder / 'utf8.csv'}' (DELIMITER ';', NEW_LINE '\\r\\n')")
    (folder / "brazilian.csv").write_bytes((folder / "utf8.csv").read_bytes().decode().encode("cp1252"))
    (folder / "utf8.csv").unlink()
    db.sql(f"SELECT * REPLACE (amount::double AS amount) FROM sales LIMIT {few}").pl().write_excel(folder / "book.xlsx")
