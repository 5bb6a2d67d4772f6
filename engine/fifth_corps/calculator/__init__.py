"""Any attack worked out from typed figures, with no game open."""
