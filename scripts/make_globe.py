#!/usr/bin/env python3
"""Write the map of an invented planet, for the scenes that need a globe: make_globe.py FILE.png."""

import argparse
import math
import random
import struct
import zlib
from pathlib import Path

WIDTH, HEIGHT = 1024, 512
Color = tuple[int, int, int]
ICE: Color = (238, 242, 248)
BY_HEIGHT: list[tuple[float, Color]] = [
    (-0.25, (12, 36, 104)),
    (0.08, (18, 62, 140)),
    (0.2, (44, 112, 176)),
    (0.25, (208, 192, 136)),
    (0.55, (72, 132, 56)),
    (0.85, (44, 96, 44)),
    (1.15, (124, 104, 72)),
    (math.inf, ICE),
]


class Terrain:
    """A sum of plane waves through space, which has no seam on a sphere."""

    def __init__(self, rng: random.Random) -> None:
        self.waves = []
        for i in range(72):
            frequency = 2 * 1.05**i
            heading = [rng.gauss(0, 1) for _ in range(3)]
            x, y, z = (frequency * c / math.hypot(*heading) for c in heading)
            self.waves.append((x, y, z, rng.uniform(0, math.tau), 0.4 / frequency**0.85))

    def color(self, longitude: float, latitude: float) -> Color:
        ring = math.cos(latitude)
        px, py, pz = ring * math.cos(longitude), math.sin(latitude), ring * math.sin(longitude)
        height = sum(a * math.sin(x * px + y * py + z * pz + p) for x, y, z, p, a in self.waves)
        if abs(latitude) + 0.1 * height > 1.2:
            return ICE
        return next(color for top, color in BY_HEIGHT if height < top)


def png(rows: list[bytes]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 9))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    terrain = Terrain(random.Random(4))
    longitudes = [math.tau * (x + 0.5) / WIDTH for x in range(WIDTH)]
    latitudes = [math.pi * (0.5 - (y + 0.5) / HEIGHT) for y in range(HEIGHT)]
    rows = [bytes(c for x in longitudes for c in terrain.color(x, y)) for y in latitudes]
    path.write_bytes(png(rows))


if __name__ == "__main__":
    main()
