"""Every read of a sheet."""
