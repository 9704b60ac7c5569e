"""Each lesson's exercises and concept questions. Reading these gives the answers away."""
