"""AlphaZero for Connect Four: a network learns to predict its own search, and then plays."""

import time
from collections import deque
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import nn

import pegbox
import pegbox_gym
from pegbox.symmetry import symmetries
from pegbox_alphazero import GAME, WEIGHTS

GAMES, STEPS, SIMULATIONS = 256, 16, 48  # a round of self-play: so many steps of so many games
CELLS = 42  # a move names the hole where its disc lands, so these are the actions too
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def new_network() -> Any:
    """From each cell's two planes to a logit for each action, and one more number for the value."""
    patches = [nn.Conv2d(2, 32, 4, padding=1), nn.ReLU(), nn.Flatten()]
    layers = [nn.Linear(32 * 5 * 6, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU()]
    return nn.Sequential(*patches, *layers, nn.Linear(128, CELLS + 1)).to(DEVICE)


def predict(network: Any, observation: Any) -> tuple[Any, Any]:
    planes = torch.as_tensor(observation, device=DEVICE).view(-1, 6, 7, 2).permute(0, 3, 1, 2)
    output = network(planes.float())
    return output[:, :CELLS], output[:, CELLS].tanh()


def evaluate(network: Any, observation: Any, action_mask: Any) -> tuple[Any, Any]:
    with torch.inference_mode():
        logits, values = predict(network, observation)
    return logits.cpu(), values.cpu()


def self_play(batch: pegbox_gym.Batch, search: pegbox_gym.Puct, step: Any) -> tuple[Any, Any]:
    """Play on from `step`. Gives the last step, and (observation, mask, policy, value) to learn."""
    played, examples = [], []
    for _ in range(STEPS):
        found = search.run(SIMULATIONS)
        policy = torch.tensor(found.visits) / SIMULATIONS
        before, step = step, batch.step(torch.multinomial(policy**2, 1)[:, 0])
        played.append((before, policy, found.value, step))
    # A position is worth a mix of what its search found, and of how its game went on.
    value = search.run(SIMULATIONS).value
    for before, policy, searched, after in reversed(played):
        reward = after.reward[np.arange(GAMES), before.seat]
        value = 0.3 * searched + 0.7 * np.where(after.terminated, reward, -value)
        seen = before.observation.reshape(GAMES, CELLS, 2)
        examples.append((seen, before.action_mask, policy, value))
    return step, [np.concatenate(column) for column in zip(*examples, strict=True)]


def train(seconds: float, seed: int) -> None:
    """Play and learn in turns, and save the network after each round."""
    torch.manual_seed(seed)
    network, batch = new_network(), pegbox_gym.batch(GAME, GAMES, planes="pieces")
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    search = pegbox_gym.Puct(
        batch, partial(evaluate, network), exploration=1, noise=0.25, seed=seed
    )
    mirrors = symmetries(batch.rules)
    recent: deque[Any] = deque(maxlen=24)
    step, start = batch.reset(seed=seed), time.monotonic()
    while (spent := time.monotonic() - start) < seconds:
        step, (seen, mask, policy, value) = self_play(batch, search, step)
        for mirror in mirrors:
            cells, actions = mirror.cells, mirror.actions
            recent.append((seen[:, cells], mask[:, actions], policy[:, actions], value))
        data = [torch.tensor(np.concatenate(c), device=DEVICE) for c in zip(*recent, strict=True)]
        optimiser.param_groups[0]["lr"] = 0.004 * (1 - spent / seconds)
        for chosen in torch.randint(len(data[0]), (96, 256)):
            seen, mask, policy, value = (column[chosen] for column in data)
            logits, values = predict(network, seen)
            policy_loss = nn.functional.cross_entropy(logits.masked_fill(~mask, -1e4), policy)
            loss = policy_loss + 2 * nn.functional.mse_loss(values, value)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        torch.save(network.state_dict(), WEIGHTS)
        print(f"{spent:4.0f} s: loss {loss.item():.2f}", flush=True)


class Player:
    """The bot: it searches with the saved network, and plays the move that it visited most."""

    def __init__(self, settings: pegbox.BotSettings) -> None:
        torch.set_num_threads(settings.threads)
        network = new_network()
        network.load_state_dict(torch.load(WEIGHTS, DEVICE, weights_only=True))
        self.settings, self.batch = settings, pegbox_gym.batch(GAME, 1, planes="pieces")
        self.search = pegbox_gym.Puct(
            self.batch, partial(evaluate, network), exploration=1, leaves=32
        )
        self.search.run(1, pegbox.Match(self.batch.rules).view(0))  # compile before any clock runs

    def choose(self, view: pegbox.View[Any]) -> str:
        seconds, iterations = self.settings.seconds, self.settings.iterations
        clock = time.process_time if self.settings.clock == "cpu" else time.monotonic
        end = clock() + 0.95 * (seconds or (np.inf if iterations else 1))
        found = self.search.run(iterations or 10**6, view, stop=lambda: clock() > end)
        return self.batch.move_of(found.visits[0].argmax())
