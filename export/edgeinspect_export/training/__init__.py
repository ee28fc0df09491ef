"""Training: the one part of the product that imports torch."""
