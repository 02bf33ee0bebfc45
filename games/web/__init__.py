"""What any page may need: forms, error pages and downloads."""
