"""Settles between the rules and the trained network, in passages where the rules are often wrong."""
