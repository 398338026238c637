"""Review, triage and the merge gate."""
