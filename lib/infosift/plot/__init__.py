"""Plots of selections and cuts."""
