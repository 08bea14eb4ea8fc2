"""Reading uploads and writing exports."""
