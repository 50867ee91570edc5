"""The Heartbreaker server: settings, command line, accounts and the rules of both games."""
