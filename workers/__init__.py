"""The queue workers and the jobs they run."""
