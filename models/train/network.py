"""The network, its loss and its export."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from data import NO_DIGIT, NOTES_ONLY, SIDE, UNKNOWN, Batch

CLASSES = 11  # blank, 1 to 9, notes only
PEN, TURNED, DAMAGED = 11, 12, 13
OUTPUTS = 14


def convolution(inputs: int, outputs: int, size: int, stride: int) -> list[nn.Module]:
    return [
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    ]


def build() -> nn.Module:
    return nn.Sequential(
        *convolution(1, 24, 5, 2),
        *convolution(24, 48, 3, 2),
        *convolution(48, 48, 3, 1),
        *convolution(48, 64, 3, 2),
        *convolution(64, 64, 3, 1),
        nn.Flatten(),
        nn.Linear(64 * 4 * 4, 128),
        nn.ReLU(inplace=True),
        nn.Linear(128, OUTPUTS),
    )


def losses(logits: Tensor, batch: Batch) -> Tensor:
    """Return each cell's loss. None is smoothed: the reader trusts the odds."""

    def flag(output: int, truth: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(logits[:, output], truth.float(), reduction="none")

    log_p = logits[:, :CLASSES].log_softmax(1)
    no_digit = torch.logaddexp(log_p[:, 0], log_p[:, NOTES_ONLY])
    exact = log_p.gather(1, batch.label.clamp(max=NOTES_ONLY)[:, None])[:, 0]
    some_digit = log_p[:, 1:NOTES_ONLY].logsumexp(1)
    known = torch.where(batch.turned, some_digit, exact)
    pen_weight = 0.5 * (batch.is_digit & (batch.pen != UNKNOWN)) + 0.05 * (batch.label == 0)
    return (
        -torch.where(batch.label == NO_DIGIT, no_digit, known)
        + pen_weight * flag(PEN, batch.pen == 1)
        + 0.3 * flag(TURNED, batch.turned) * batch.is_digit
        + 0.7 * flag(DAMAGED, batch.damaged)
    )


def export(network: nn.Module, path: Path) -> None:
    """Write ONNX that OpenCV 4.6 reads, with the batch norms folded away."""
    with warnings.catch_warnings():
        # The newer exporter cannot write opset 11.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 1, SIDE, SIDE),),
            path,
            input_names=["cells"],
            output_names=["logits"],
            dynamic_axes={"cells": {0: "n"}, "logits": {0: "n"}},
            opset_version=11,
            dynamo=False,
        )
