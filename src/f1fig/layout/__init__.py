"""The layout engine: measured boxes become a positioned scene. It knows nothing of F1."""
