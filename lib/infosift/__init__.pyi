from .datasets.load import load_dataset as load_dataset
from .discretize.auto_bins import AutoBins as AutoBins
from .discretize.base import Discretizer as Discretizer
from .discretize.chimerge import ChiMerge as ChiMerge
from .discretize.dynamic import DynamicWrapper as DynamicWrapper
from .discretize.interdependence import CACC as CACC
from .discretize.interdependence import CAIM as CAIM
from .discretize.lbg import LBG as LBG
from .discretize.mdlp import MDLP as MDLP
from .discretize.mid import MID as MID
from .discretize.optimal_mi import OptimalMI as OptimalMI
from .discretize.optimal_quantizer import OptimalQuantizer as OptimalQuantizer
from .discretize.unsupervised import EqualFrequency as EqualFrequency
from .discretize.unsupervised import EqualWidth as EqualWidth
from .discretize.unsupervised import MedianSplit as MedianSplit
from .evaluation.contest import compare_methods as compare_methods
from .evaluation.significance import rank_methods as rank_methods
from .files.options import InputError as InputError
from .files.options import ReadOptions as ReadOptions
from .files.read import read_file as read_file
from .information.counting.measures import (
    conditional_mutual_information as conditional_mutual_information,
)
from .information.counting.measures import entropy as entropy
from .information.counting.measures import information_matrix as information_matrix
from .information.counting.measures import mutual_information as mutual_information
from .information.counting.measures import symmetrical_uncertainty as symmetrical_uncertainty
from .information.neighbours.estimates import information_scores as information_scores
from .information.neighbours.estimates import knn_entropy as knn_entropy
from .information.neighbours.estimates import knn_mutual_information as knn_mutual_information
from .models.additive.estimators import AdditiveClassifier as AdditiveClassifier
from .models.additive.estimators import AdditiveRegressor as AdditiveRegressor
from .models.heom import HEOMNeighbors as HEOMNeighbors
from .models.histogram_bayes import HistogramNaiveBayes as HistogramNaiveBayes
from .models.parzen import ParzenNaiveBayes as ParzenNaiveBayes
from .models.svm import LinearSVM as LinearSVM
from .plot.cuts import plot_cuts as plot_cuts
from .plot.selection import plot_ranking as plot_ranking
from .plot.selection import plot_redundancy as plot_redundancy
from .report.analyze import analyze as analyze
from .report.results import Report as Report
from .select.auto.selector import AutoSelector as AutoSelector
from .select.base import Selector as Selector
from .select.cmim import CMIM as CMIM
from .select.counting_selector import CountingSelector as CountingSelector
from .select.fcbf import FCBF as FCBF
from .select.fisher import FisherRatio as FisherRatio
from .select.fitness import FitnessFilter as FitnessFilter
from .select.forward_mi import ForwardMI as ForwardMI
from .select.hybrid import HybridMI as HybridMI
from .select.information_gain import InformationGain as InformationGain
from .select.jmi import JMI as JMI
from .select.mids import MIDS as MIDS
from .select.mrmr import MRMR as MRMR
from .select.rough_set import NeighborhoodRoughSet as NeighborhoodRoughSet
from .select.rrfs import RRFS as RRFS

__version__: str
