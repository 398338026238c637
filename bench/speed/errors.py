class BenchError(Exception):
    """The run cannot give a figure that means what it says."""
