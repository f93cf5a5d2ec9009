"""What every layer needs: errors, limits, files, message helpers and worker processes."""
