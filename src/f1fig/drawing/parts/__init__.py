"""The pieces that views and cards are made of. They hold no coordinates."""
