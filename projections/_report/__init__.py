"""The campaign as one web page that needs nothing else."""
