"""Where each discretizer cuts."""
