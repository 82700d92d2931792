"""Make the spoken calls from gcin-voice's recordings of Mandarin syllables.

Usage: python tools/make_calls.py [--voice DIR]   (needs Debian's gcin-voice, sox, libsox-fmt-mp3)
"""

import argparse
import subprocess
from pathlib import Path

SOUNDS = Path(__file__).resolve().parents[1] / "static" / "sounds"
RECORDING = "5.ogg"  # the voice under CC BY; the other is under the GPL

# In Zhuyin, where the first tone has no digit and 1 is the neutral tone
CALLS = {
    "chow": ["ㄔ"],  # 吃 chī
    "pung": ["ㄆㄥ4"],  # 碰 pèng
    "kong": ["ㄍㄤ4"],  # 杠 gàng
    "win": ["ㄏㄨ2"],  # 胡 hú
    "self_draw": ["ㄗ4", "ㄇㄛ"],  # 自摸 zì mō
}
# A syllable is recorded clipped short, as for reading out typing, so it is drawn out and faded.
EFFECTS = ["tempo", "-s", "0.85", "fade", "0.005", "-0", "0.05", "norm", "-2", "pad", "0", "0.05"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the spoken calls.")
    parser.add_argument("--voice", type=Path, default="/usr/share/gcin-voice/ogg")
    voice = parser.parse_args().voice
    for name, syllables in CALLS.items():
        recordings = [voice / syllable / RECORDING for syllable in syllables]
        output = ["--channels", "1", "--compression", "64", str(SOUNDS / f"{name}.mp3")]
        subprocess.run(["sox", "-R", *recordings, *output, *EFFECTS], check=True)  # noqa: S603, S607


if __name__ == "__main__":
    main()
