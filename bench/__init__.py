"""Measurements that are run by hand. The figures are in docs/."""
