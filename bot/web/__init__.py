"""What any feature needs to speak to a browser. It knows no feature."""
