"""The table in the browser, and the JSON API that it and any bot use."""
