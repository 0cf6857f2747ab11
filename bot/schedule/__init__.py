"""What happens with nobody asking. It knows no feature."""
