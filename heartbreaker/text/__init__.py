"""Text that people bring, made safe to keep, find and show. No Django, no database."""
