"""Records as the JSON of GitHub's REST responses and webhook payloads."""
