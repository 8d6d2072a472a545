"""Dice, hands, prizes and house rules: what a throw is worth, in any room."""
