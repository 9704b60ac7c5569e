"""Time knnlab beside its peers, and check that their answers agree."""
