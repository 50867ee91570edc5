"""Text and pictures that people bring, made safe to keep and show. No Django, no database."""
