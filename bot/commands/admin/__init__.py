from bot.commands.boundary import Commands, Controls

COMMANDS: Commands = []
CONTROLS: Controls = {}
