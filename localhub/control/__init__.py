"""Routes under /_localhub for what GitHub offers only in a browser, or not at all."""
