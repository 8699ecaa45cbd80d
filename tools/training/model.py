"""The layers of `engine.learned.network`, in a form that can learn."""

from itertools import pairwise

import numpy as np
import torch
from torch import nn


class Model(nn.ModuleDict):
    def __init__(self, layers):
        super().__init__(
            {
                name: nn.ModuleList(nn.Linear(*pair) for pair in pairwise(sizes))
                for name, sizes in layers.items()
            }
        )

    def run(self, name, signal, extra=None):
        first, *later = self[name]
        signal = first(signal) if extra is None else first(signal).add_(extra)
        for layer in later:
            signal = layer(signal.relu_())
        return signal

    def arrays(self):
        return {name: tensor.numpy().astype(np.float16) for name, tensor in self.state_dict().items()}

    def playing_as(self, networks_class):
        """A game's networks with this model's current weights, on PyTorch's faster matrix products."""

        @torch.no_grad()
        def run(name, signal, extra=None):
            extra = None if extra is None else torch.from_numpy(extra)
            return self.run(name, torch.from_numpy(signal), extra).numpy()

        networks = networks_class({})
        networks.run = run
        return networks
