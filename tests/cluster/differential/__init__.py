"""Mutates valid objects, and compares helm-risk's verdict on each with a real API server's."""
