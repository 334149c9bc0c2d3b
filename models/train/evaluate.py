"""Print, as a table, how a checkpoint reads cells from each source."""

import argparse
from pathlib import Path

import torch
from torch import Tensor

import data
import network

SURE = 0.99


def predict(checkpoint: Path, batch: data.Batch) -> Tensor:
    net = network.build().eval()
    net.load_state_dict(torch.load(checkpoint)["net"])
    with torch.no_grad():
        return torch.cat([net(chunk) for chunk in torch.split(batch.pixels, 256)])


def misread(logits: Tensor, batch: data.Batch) -> tuple[Tensor, Tensor]:
    """Return whether each reading is wrong, and how sure it is. Notes count as blank."""
    p = logits[:, : network.CLASSES].softmax(1)
    p[:, 0] += p[:, data.NOTES_ONLY]
    confidence, digit = p[:, :10].max(1)
    return digit != batch.label * batch.is_digit, confidence


def share(flags: Tensor) -> str:
    return f"{100 * flags.float().mean():.2f}%" if len(flags) else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("cells", type=Path, nargs="+", help="files from the patches command")
    args = parser.parse_args()
    torch.set_num_threads(1)
    batch = data.as_batch(data.load(args.cells))
    logits = predict(args.checkpoint, batch)
    wrong, confidence = misread(logits, batch)
    sure_and_wrong = wrong & (confidence >= SURE)
    pen_right = (logits[:, network.PEN] > 0) == (batch.pen == 1)
    flagged = logits[:, network.DAMAGED] > 0
    whole = batch.damaged == 0
    pen_known = batch.is_digit & (batch.pen != data.UNKNOWN)

    print(f"| source | cells | right | wrong at {SURE:.0%} sure | print or pen right |")
    print("| --- | --- | --- | --- | --- |")
    groups = [(name, whole & (batch.source == i)) for i, name in enumerate(data.SOURCES)]
    for name, these in [*groups, ("generated, damaged", ~whole)]:
        if these.any():
            print(
                f"| {name} | {int(these.sum()):,} | {share(~wrong[these])} "
                f"| {int(sure_and_wrong[these].sum())} | {share(pen_right[these & pen_known])} |"
            )
    print(f"\nCalled damaged: {share(flagged[~whole])} of damaged cells,", end=" ")
    print(f"{share(flagged[whole])} of the others.")
    unsure = confidence < SURE
    print(f"Under {SURE:.0%} sure: {int(unsure.sum()):,} cells,", end=" ")
    print(f"{share(confidence[unsure])} sure on average and {share(~wrong[unsure])} right.")


if __name__ == "__main__":
    main()
