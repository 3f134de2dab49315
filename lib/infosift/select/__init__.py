"""Feature selectors."""

from infosift.select.base import Selector, best_first, selection_size
from infosift.select.counting_selector import Coding, CountingSelector, Problem
from infosift.select.forward import forward_search
