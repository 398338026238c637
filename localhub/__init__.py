"""A local stand-in for GitHub: one repository, one App, real git and signed webhooks."""
