"""Other renderers, driven on raykiln's scenes so that timings can be compared."""
