"""Information of discrete codes, by counting."""

from infosift.information.counting.automatic import auto_bins, auto_codes, target_variable
from infosift.information.counting.bins import Bins, binned_codes, fill_bins, fit_bins, quantiles
from infosift.information.counting.chance import Chance
from infosift.information.counting.codes import Codes, Reference
from infosift.information.counting.exact import exact_codes
from infosift.information.counting.measures import MEASURES, all_pairs
