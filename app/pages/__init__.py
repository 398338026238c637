"""The web pages: the dashboard, setup, and confirming an approval."""
