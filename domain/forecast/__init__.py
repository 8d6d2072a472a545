"""How many throws a game has left, calculated from its state. Nothing is simulated.

`position.py` takes what matters from a room, and `outlook.py` turns that into the figures.
"""
