class ServerError(Exception):
    """Something that whoever runs the server can mend. The message is one line that says how."""
