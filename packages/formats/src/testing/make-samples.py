"""Writes samples/, so that the readers are tested on files from other writers. It needs LibreOffice.

pip install duckdb openpyxl pandas polars pyarrow xlsxwriter && python make-samples.py
"""
import datetime as dt
import os
import subprocess
from decimal import Decimal

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

os.chdir(os.path.join(os.path.dirname(os.path.abspath(__file__)), "samples"))

for name, options in [("kinds.xlsx", {}), ("kinds-1904.xlsx", {"date_1904": True})]:
    with xlsxwriter.Workbook(name, options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["kind", "value"])
        kinds = [
            ("number", 4711, None),
            ("code", 417, "00000"),
            ("time", 0.6875, "hh:mm"),
            ("date", dt.date(2025, 3, 30), 14),
            ("moment", dt.datetime(2025, 3, 30, 2, 30), "d mmm yy hh:mm"),
            ("duration", 60.5, "[h]:mm"),
            ("noise", 0.1 + 0.7, None),
            ("money", 1234.5, "[$£-809]#,##0.00"),
            ("truth", True, None),
            ("text", " 007\r\n", None),
        ]
        for row, (kind, value, pattern) in enumerate(kinds, 1):
            sheet.write(row, 0, kind)
            sheet.write(row, 1, value, pattern and book.add_format({"num_format": pattern}))
        sheet.write_column("A12", ["formula", "text formula", "error", "rich"])
        sheet.write_formula("B12", "=B2+1", None, 4712)
        sheet.write_formula("B13", '="a"&"b"', None, "ab")
        sheet.write_formula("B14", "=1/0", None, "#DIV/0!")
        sheet.write_rich_string("B15", "Acme ", book.add_format({"bold": True}), "& Sons")

with xlsxwriter.Workbook("stock.xlsx") as book:
    book.add_worksheet("Lists").write("A1", "secret")
    sheet = book.add_worksheet("Stock")
    sheet.activate()
    book.worksheets()[0].hide()
    patterns = ["00000", "General", "[$£-809]#,##0.00", "0%", "dd/mm/yyyy", "hh:mm", "[h]:mm", '0" kg"']
    for column, pattern in enumerate(patterns):
        sheet.set_column(column, column, 14, book.add_format({"num_format": pattern}))
    sheet.write("A1", "Stock in March")
    sheet.write_row("A3", ["code", "item", "price", "share", "day", "at", "took", "weight", "paid", "double"])
    sheet.repeat_rows(2)
    for row, item in enumerate(["Tea  😀\nloose", "Jam & é", "Jam & é"], 3):
        sheet.write_row(row, 0, [417, item, 1234.5, 0.07, 45746, 0.6875, 1.5, 2, True])
        sheet.write_formula(row, 9, f"=A{row + 1}*2", book.add_format({"num_format": "0"}), 834)
    sheet.write("A6", 1234, book.add_format({"num_format": "000\\-00"}))
    sheet.write("H6", 2, book.add_format({"num_format": '0" lb"'}))
    sheet.set_row(4, options={"hidden": True, "level": 1})
for kind in ["xls", "ods"]:
    subprocess.run(["soffice", "--headless", "--convert-to", kind, "stock.xlsx"], check=True)

book = openpyxl.Workbook()
book.active.title = "Lists"
book.active.append(["secret"])
book.active.sheet_state = "hidden"
book.create_sheet("Empty")
sheet = book.create_sheet("Stock")
for row in [["Stock in March"], [], [None, "site", "item", "count"], [None, "Hull", "Tea 😀", 3], [None, None, "Jam", 4], [], [None, "York", "Oil", "=D4+D5"]]:
    sheet.append(row)
sheet.merge_cells("B4:B5")
sheet.row_dimensions[5].hidden = True
sheet.column_dimensions["C"].hidden = True
sheet["XFD1048576"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
sheet = book.create_sheet("Stray")
sheet["A1"], sheet["ALL2"] = "id", "x"
sheet = book.create_sheet("Sparse")
sheet["A1"], sheet["CV1000000"] = "id", "x"
book.active = 2
book.save("sheets.xlsx")

with xlsxwriter.Workbook("shop.xlsx") as book:
    sheet = book.add_worksheet("Sales")
    sheet.write(0, 0, "Sales in May")
    sheet.write_row(2, 0, ["item", "count", "price", "total"])
    for row, (item, count, price) in enumerate([("Tea", 3, 2.5), ("Jam", 40, 4), ("Oil", 2, 7)], 3):
        sheet.write_row(row, 0, [item, count, price])
        sheet.write_formula(row, 3, f"=B{row + 1}*C{row + 1}", None, count * price)
    sheet = book.add_worksheet("Staff")
    for row, cells in enumerate([("name", "pay"), ("Ines", 31000), ("Ravi", 29500)]):
        sheet.write_row(row, 0, cells)

moment = dt.datetime(2025, 3, 30, 2, 30, 0, 123456)
kinds = pa.table({
    "text": [" 007", "", None],
    "int64": [2**63 - 1, -(2**53) - 1, None],
    "uint64": pa.array([2**64 - 1, 0, None], pa.uint64()),
    "float": pa.array([0.1, float("nan"), None], pa.float32()),
    "double": [0.1 + 0.2, 1e300, None],
    "decimal": pa.array([Decimal("1234567890123456789012.10"), Decimal("-0.05"), None], pa.decimal128(30, 2)),
    "date": [dt.date(2025, 3, 30), dt.date(1, 1, 1), None],
    "time": [dt.time(16, 30), dt.time(0, 0, 0, 5), None],
    "local": [moment, dt.datetime(1969, 12, 31, 23, 59, 59, 500000), None],
    "utc": pa.array([1_000_000_001, 0, None], pa.timestamp("ns", "UTC")),
    "truth": [True, False, None],
    "bytes": [b"\xff\x00", b"ok", None],
    "list": pa.array([[Decimal("1.10"), None], [], None], pa.list_(pa.decimal128(5, 2))),
    "record": [{"on": dt.date(2025, 1, 2), "tags": ["7"]}, {"on": None, "tags": []}, None],
    "map": pa.array([[("a", 2**60)], [], None], pa.map_(pa.string(), pa.int64())),
})
pq.write_table(kinds, "kinds.parquet", row_group_size=2, store_schema=False, write_statistics=False)
for codec in ["none", "gzip", "brotli", "zstd", "lz4"]:
    pq.write_table(pa.table({"n": [f"row {n}" for n in range(40)]}), f"{codec}.parquet", compression=codec, data_page_version="2.0", store_schema=False)
pq.write_table(kinds.select(["local"]), "int96.parquet", use_deprecated_int96_timestamps=True)
pq.write_table(pa.table([[1], [2]], names=["id", "id"]), "repeated.parquet")
duckdb.sql("""
    COPY (SELECT 1.10::DECIMAL(4, 2) AS small, -12345678901234.5::DECIMAL(18, 1) AS wide, TIMESTAMPTZ '2025-03-30 02:30:00+01' AS utc,
                 '00000000-0000-4000-8000-00000000002a'::UUID AS uuid, '{"n":1.10}'::JSON AS json, 'b'::ENUM('a', 'b') AS enum)
    TO 'duckdb.parquet'
""")

frame = pd.DataFrame({
    **{unit: pd.PeriodIndex(["2025-03-28 16:30:05", "1969-12-30", None], freq=unit) for unit in ["Y", "Q-MAR", "M", "W", "W-WED", "B", "D", "h", "15min", "ms"]},
    "wait": pd.to_timedelta(["36h", "-1500ms", None]),
    "size": pd.Categorical(["high", "low", None], ["low", "middle", "high"], ordered=True),
    "secret": [1, 2, 3],
})
frame.attrs["note"] = "private"
frame.to_parquet("pandas.parquet")
pq.write_table(pa.table({
    "small": pa.array([-128, 5], pa.int8()),
    "uint32": pa.array([2**32 - 1, 0], pa.uint32()),
    "half": pa.array([1.5, None], pa.float16()),
    "zero": [0.0, -0.0],
    "pair": pa.array([b"\xff\x00", b"ok"], pa.binary(2)),
    "nothing": pa.nulls(2),
    "laps": pa.array([[90, None], []], pa.list_(pa.duration("s"))),
    "prices": pa.array([[(dt.date(2025, 3, 30), Decimal("1.10")), (dt.date(2025, 1, 2), None)], None], pa.map_(pa.date32(), pa.decimal128(5, 2))),
    "grid": [[[1, 2], [], None], [[3]]],
}), "rare.parquet")
duckdb.sql("COPY (SELECT unnest([INTERVAL 36 HOURS, INTERVAL '1 month 2 days 3.5 seconds']) AS span, TIME '24:00:00' AS midnight) TO 'intervals.parquet'")
pl.DataFrame({
    "enum": pl.Series(["b", "a"], dtype=pl.Enum(["é;1", "b", "a"])),
    "kind": pl.Series(["b", "a"], dtype=pl.Categorical),
    "none": pl.Series([None, None], dtype=pl.Categorical),
    "kinds": pl.Series([["b"], ["a", None]], dtype=pl.List(pl.Categorical)),
}).write_parquet("polars.parquet")
