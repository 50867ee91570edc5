"""Every change to a sheet: one module for each subject."""
