"""Train the cell network. An interrupted run goes on from its checkpoint."""

import argparse
import time
from pathlib import Path

import torch
from torch import Tensor, nn

import data
import network

BATCH = 128
ROUND = 1000  # steps between checkpoints
WARM_UP = 0.02  # shares of the steps
COOL_DOWN = 0.7
# A cell that the network has mastered is drawn this much less often, and then
# counts as much more, so that the probabilities stay unbiased.
LEAST_INTEREST = 0.15
INTEREST_PER_LOSS = 8


def learning_rate(peak: float, progress: float) -> float:
    return peak * min(progress / WARM_UP, 1, (1 - progress) / COOL_DOWN)


class Trainer:
    def __init__(self, rows: Tensor, steps: int, rate: float) -> None:
        self.rows, self.steps, self.rate = rows, steps, rate
        self.net: nn.Module = network.build()
        self.net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.optimiser = torch.optim.AdamW(self.net.parameters(), weight_decay=0.03, fused=True)
        self.interest = torch.ones(len(rows))
        self.step = 0

    def run_round(self) -> float:
        """Train for one round, and return the mean loss."""
        count = min(ROUND, self.steps - self.step)
        ladder = self.interest.double().cumsum(0)
        drawn = torch.searchsorted(ladder, torch.rand(count, BATCH).double() * ladder[-1])
        weights = self.interest.mean() / self.interest[drawn]
        total = sum(self.learn(*step) for step in zip(drawn, weights, strict=True))
        return total / count

    def learn(self, cells: Tensor, weights: Tensor) -> float:
        self.step += 1
        for group in self.optimiser.param_groups:
            group["lr"] = learning_rate(self.rate, self.step / self.steps)
        batch = data.augment(data.as_batch(self.rows[cells]))
        losses = network.losses(self.net(batch.pixels), batch)
        loss = (losses * weights).mean()
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        self.optimiser.step()
        interest = (LEAST_INTEREST + INTEREST_PER_LOSS * losses.detach()).clamp(max=1)
        self.interest[cells[~batch.turned]] = interest[~batch.turned]
        return loss.item()

    def save(self, path: Path) -> None:
        state = {
            "net": self.net.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "interest": self.interest,
            "step": self.step,
            "plan": self.plan(),
            "random": torch.get_rng_state(),
        }
        torch.save(state, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def resume(self, path: Path) -> None:
        state = torch.load(path)
        if state["plan"] != self.plan():
            raise SystemExit(f"{path} is from a run with other cells or settings: delete it")
        self.net.load_state_dict(state["net"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.interest, self.step = state["interest"], state["step"]
        torch.set_rng_state(state["random"])

    def plan(self) -> tuple[int, int, float]:
        return len(self.rows), self.steps, self.rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", type=Path, nargs="+", help="files from the patches command")
    parser.add_argument("--out", type=Path, required=True, help="NAME.onnx; NAME.pt goes beside it")
    parser.add_argument("--start", type=Path, help="a checkpoint whose weights to start from")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.set_num_threads(1)  # more would make the sums, and so the weights, vary
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    trainer = Trainer(data.load(args.cells), args.steps, args.rate)
    checkpoint = args.out.with_suffix(".pt")
    if checkpoint.exists():
        trainer.resume(checkpoint)
    elif args.start:
        trainer.net.load_state_dict(torch.load(args.start)["net"])
    while trainer.step < args.steps:
        loss = trainer.run_round()
        trainer.save(checkpoint)
        print(f"step {trainer.step}: loss {loss:.4f}, {time.process_time():.0f} s", flush=True)
    network.export(trainer.net, args.out)


if __name__ == "__main__":
    main()
