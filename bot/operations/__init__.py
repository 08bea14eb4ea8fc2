"""What a running bot does for the person who runs it: health reports and backups."""
