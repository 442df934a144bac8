"""Compresses an array to within 0.01, and restores it."""

import numpy as np

import shorthaul

temperature = 280 + 20 * np.sin(np.linspace(0, 50, 1_000_000, dtype=np.float32))

blob = shorthaul.compress(temperature, abs=0.01)
restored = shorthaul.decompress(blob)

print(f"ratio {temperature.nbytes / len(blob):.1f}")
print(f"largest error {np.abs(restored - temperature).max():.4f}")
