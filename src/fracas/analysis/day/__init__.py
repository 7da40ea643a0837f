"""Several fights in a row, with what each leaves behind."""
