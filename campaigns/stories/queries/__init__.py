"""A story's plan and prep. What the GM has not revealed is left out for everyone else."""
