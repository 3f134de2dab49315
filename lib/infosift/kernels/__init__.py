"""Compiled loops: arrays in, arrays out."""

from infosift.kernels.cuts.points import Cuts, starts_of
from infosift.kernels.cuts.tally import Tally
from infosift.kernels.threads import Pace, map_blocks
