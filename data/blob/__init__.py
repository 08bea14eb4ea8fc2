"""What Blob Fighter keeps on disk."""
