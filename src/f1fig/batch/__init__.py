"""Many figures in one run: manifests, file names, worker processes and stale-file checks."""
