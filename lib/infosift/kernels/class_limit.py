"""The refusal of work that runs away with the number of classes."""

MANY_CLASSES = 100  # up to here, nothing is refused
MAX_COUNTS = 2**26  # 512 MB of numbers, one for each class and item
MAX_NUMPY_COUNTS = MAX_COUNTS // 4  # a formula in NumPy holds several arrays of that size


def check_class_limit(n_classes: int, size: int, items: str, most: int | None = None) -> None:
    """Refuse many classes with over `most` items; by default, more than `MAX_COUNTS` can hold."""
    if n_classes <= MANY_CLASSES:
        return
    most = MAX_COUNTS // n_classes if most is None else most
    if size > most:
        raise ValueError(
            f"y has {n_classes:,} classes. With so many, this method takes at most {most:,} "
            f"{items}, and there are {size:,}. Merge the rare classes, or use less data."
        )
