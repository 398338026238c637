"""jkz against PR-Agent, on one localhub and one scripted model. See docs/performance.md."""
