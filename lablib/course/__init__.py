"""The workbook's machinery: checks, exercises, editions, grading, replication and the command line."""
