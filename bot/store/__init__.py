"""Every query, one module per subject."""
