"""The guided first battles."""
