"""How fast the pages answer with a long history."""
