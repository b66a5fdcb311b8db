"""What is made of finished games: stats, study lists, uploads and arena runs."""
