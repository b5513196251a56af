"""Trains compact taggers and exports them for ONNX Runtime."""
