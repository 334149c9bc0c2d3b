"""The cells that the patches command writes, and their changes during training."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

SIDE = 32
PIXELS = SIDE * SIDE
NOTES_ONLY = 10
NO_DIGIT = 11  # blank or notes: the label does not say
UNKNOWN = 2
SOURCES = [
    "generated photos",
    "generated scans",
    "generated handwriting",
    "generated screenshots",
    "generated photos of screens",
    "real, print only",
    "real, entries labelled",
    "real, entries model-labelled",
]

TURNED_SHARE = 0.12
# Light on dark is as common as its opposite in apps, and rare on paper.
INVERTED_SHARE = torch.tensor([0.15, 0.1, 0.03, 0.3, 0.3, 0.1, 0.03, 0.03])


@dataclass
class Batch:
    """Network inputs and what is true of each."""

    pixels: Tensor
    label: Tensor
    pen: Tensor
    damaged: Tensor
    source: Tensor
    turned: Tensor

    @property
    def is_digit(self) -> Tensor:
        return (self.label >= 1) & (self.label <= 9)


def load(paths: list[Path]) -> Tensor:
    """Return a row of bytes for each cell: its pixels, then its truth."""
    rows = np.concatenate([np.memmap(path, dtype=np.uint8, mode="r") for path in paths])
    return torch.from_numpy(rows).view(-1, PIXELS + 4)


def as_batch(rows: Tensor) -> Batch:
    pixels = (rows[:, :PIXELS].float() - 128) / 64
    label, pen, damaged, source = rows[:, PIXELS:].long().unbind(1)
    turned = torch.zeros(len(rows), dtype=torch.bool)
    return Batch(pixels.view(-1, 1, SIDE, SIDE), label, pen, damaged, source, turned)


def augment(batch: Batch) -> Batch:
    """Turn or mirror some cells, invert some, and vary the contrast of all."""
    count = len(batch.label)
    chosen = (torch.rand(count) < TURNED_SHARE) & (batch.label != NOTES_ONLY)
    turns = torch.randint(1, 8, (count,)) * chosen
    for turn in range(1, 8):
        these = (turns == turn).nonzero()[:, 0]
        pixels = batch.pixels[these].rot90(turn % 4, (2, 3))
        batch.pixels[these] = pixels.flip(3) if turn >= 4 else pixels
    batch.turned = chosen & batch.is_digit
    sign = torch.where(torch.rand(count) < INVERTED_SHARE[batch.source], -1.0, 1.0)
    batch.pixels *= (sign * (0.88 + 0.24 * torch.rand(count))).view(-1, 1, 1, 1)
    return batch
