"""Changes that more than one of REST, GraphQL and git can cause, with the events that follow."""
