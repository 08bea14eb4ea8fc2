"""/roll, on a match's board or anywhere else."""
