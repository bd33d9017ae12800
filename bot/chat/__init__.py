"""What any feature needs to speak to Discord. It knows no feature."""
