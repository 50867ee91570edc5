"""What every page shares: routing, reading forms, and showing refusals."""
