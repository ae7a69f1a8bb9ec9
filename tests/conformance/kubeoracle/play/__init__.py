"""Plays Stowage input over time on the real programs, as the user, the kubelets and the clock."""
