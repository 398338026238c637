"""The web pages: status, setup, and confirming an approval."""
