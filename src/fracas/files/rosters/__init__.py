"""Sheets in spreadsheets, in and out."""
