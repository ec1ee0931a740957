"""Turns the instruction table (forms/*.isa) into C++. forms/README.md describes the notation."""
