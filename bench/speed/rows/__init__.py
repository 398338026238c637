"""The experiments. Each starts both tools afresh, and gives one or more rows of the table."""
