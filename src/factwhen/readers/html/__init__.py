"""Web pages, and the HTML bodies of mail."""
