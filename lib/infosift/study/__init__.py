"""Datasets, evaluation, ledgers and plots for the notebooks.

A notebook uses them like this::

    import matplotlib.pyplot as plt
    import pandas as pd
    from sklearn.naive_bayes import GaussianNB

    from infosift import study

    study.use_style()
    results = study.Results("kalpana2017_igmbd", output_dir=None)  # runs/kalpana2017_igmbd
    ledger, claims = study.Ledger("kalpana2017"), study.Claims()

    models = {"All features": GaussianNB()}
    summaries = {}
    for name, (X, y) in study.load_datasets(["pima", "heart"], numeric=True).items():
        folds = study.evaluate(models, X, y, cv=10, description=name)
        summaries[study.dataset_label(name)] = study.summarize(folds)
    scores = pd.concat(summaries, names=["dataset"])

    results.table("table10", scores)  # Writes table10.csv; shows it without timings.
    ledger.record_table(10, scores)  # Rows never recorded are not_run.
    ledger.compare(10, "accuracy_pct")  # Cells read "ours (published) mark".

    figure, ax = plt.subplots()
    ours = scores["accuracy_pct"].unstack(sort=False)
    drawn = study.bars_with_published(ax, ours, ledger.published(10, "accuracy_pct"))
    results.figure("fig1", figure, drawn)  # fig1.png and fig1.csv

    lowest = ours.min(axis=None)
    ledger.explain("other folds (section 4)", confirmed=lowest > 70, table=10, dataset="Pima")
    claims.add("Accuracy is above 70%", lowest > 70, f"the lowest is {lowest:.1f}%")
    results.claims(claims)
    results.ledger(ledger)

`map_folds` and `map_parallel` run any other function on all cores, and `track` shows progress on a
plain loop. Columns and ledger quantities whose names start with ``seconds`` are timings:
they are written, but never compared.
"""

import lazy_loader

# Loading a dataset, or starting a worker process, should not import the plotting libraries.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
