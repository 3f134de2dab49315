"""Running notebooks: one at a time against committed results, or in sweeps."""
