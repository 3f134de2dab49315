# infosift sweep ferreira2012_dwd data/seed_sweeps/ferreira2012_dwd.yaml
# ferreira2012_dwd.csv is the gathered ledger.csv, cut to the seed, the keys, ours and the verdict,
# without the timings.
seed: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
tables_only: [true]
