"""Message builders: values in, a Reply out."""
