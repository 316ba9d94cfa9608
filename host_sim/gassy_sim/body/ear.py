"""Telling which clip is playing from its first samples, whatever the volume."""

from functools import lru_cache

import av
import numpy as np
from numpy.typing import NDArray

from gassy import clips
from gassy_common.firmware import in_sounds

HEAD_SAMPLES = 512
LEAST_LIKENESS = 0.95


@lru_cache(maxsize=256)
def describe(clip: str) -> str:
    """A sound event's words: `moo clip=moo2`, or `empty clip=empty`."""
    family = next((name for name in clips.FAMILIES if clips.number(clip, name)), clip)
    return f"{family} clip={clip}"


def decode(coded: bytes) -> NDArray[np.int16]:
    """Mu-law bytes, with no header, as samples."""
    decoder = av.CodecContext.create("pcm_mulaw", "r")
    assert isinstance(decoder, av.AudioCodecContext)
    decoder.sample_rate, decoder.layout = clips.RATE_HZ, "mono"
    frames = decoder.decode(av.Packet(coded)) if coded else []
    return np.frombuffer(b"".join(frame.to_ndarray().tobytes() for frame in frames), np.int16)


@lru_cache(maxsize=256)
def _head(clip_file: bytes) -> NDArray[np.float64]:
    coded = clip_file[clips.HEADER_BYTES :][:HEAD_SAMPLES].ljust(HEAD_SAMPLES, b"\xff")
    samples = decode(coded).astype(np.float64)
    return np.asarray(samples / (np.linalg.norm(samples) or 1))


class Ear:
    def __init__(self, files: dict[str, bytes]) -> None:
        paths = [path for path in files if in_sounds(path)]
        self._names = [path[len(clips.FOLDER) + 1 : -len(clips.SUFFIX)] for path in paths]
        self._heads = np.array([_head(files[path]) for path in paths]).reshape(-1, HEAD_SAMPLES)
        # A clip at one volume always begins the same way.
        self._known: dict[bytes, str] = {}

    def recognise(self, pcm: bytes) -> str:
        """The clip that begins with these 16-bit samples, or "noise"."""
        head = pcm[: 2 * HEAD_SAMPLES]
        if head in self._known:
            return self._known[head]
        heard = np.frombuffer(pcm, "<i2", HEAD_SAMPLES).astype(np.float64)
        likeness = self._heads.dot(heard)
        if not self._names or likeness.max() <= LEAST_LIKENESS * heard.dot(heard) ** 0.5:
            return "noise"
        self._known[head] = name = self._names[int(likeness.argmax())]
        return name
