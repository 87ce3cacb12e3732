"""What entrants, hosts and spectators are told. Views read the state and never change it."""
