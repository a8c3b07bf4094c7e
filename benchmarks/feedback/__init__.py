"""Simulated communities, sent through the real store and the real retraining."""
