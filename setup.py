"""Compiles the Cython kernels. Everything else is declared in pyproject.toml."""

import sys

from Cython.Build import cythonize
from setuptools import Extension, setup

# No fused multiply-add, so that every processor gives the same confidences.
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-ffp-contract=off", "-g0"]

setup(ext_modules=cythonize([Extension("*", ["src/**/*.pyx"], extra_compile_args=FLAGS)], language_level=3))
