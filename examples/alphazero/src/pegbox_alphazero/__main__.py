"""`python -m pegbox_alphazero` trains the network."""

import argparse

from pegbox_alphazero import WEIGHTS
from pegbox_alphazero.alphazero import train

parser = argparse.ArgumentParser(description=f"Train a network, and save it as {WEIGHTS}.")
parser.add_argument("--seconds", type=float, default=300, help="how long; by default 300")
parser.add_argument("--seed", type=int, default=1)
train(**vars(parser.parse_args()))
