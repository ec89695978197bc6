"""A small trained network that says which body is tied to which place. It sees no names, only where they stand."""
