"""Facts become boxes, and boxes are fitted to a venue."""
