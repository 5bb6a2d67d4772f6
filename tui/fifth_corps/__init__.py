"""Fifth Corps on screen."""
