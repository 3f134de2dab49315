from .classify.svm import LinearSVM as LinearSVM
from .study.datasets import load_dataset as load_dataset
