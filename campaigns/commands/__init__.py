"""Every change to a campaign: one module for each subject."""
