"""What the computers that play by trained networks share, whatever their game."""
