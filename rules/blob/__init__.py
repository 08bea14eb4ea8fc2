"""Blob Fighter: two Blobwizards choose in secret, and priority decides who acts first."""
