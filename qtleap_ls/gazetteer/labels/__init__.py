"""Interface labels (D5.7 4.2)."""
