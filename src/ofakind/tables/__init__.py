"""Reading and writing CSV, XLSX and JSON lines, for every other part."""
