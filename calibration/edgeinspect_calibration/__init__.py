"""Labelled data, calibration sets, INT8, thresholds and metrics."""
