"""`paizhuo doctor`: tries on the real Discord what the bot will do there."""
