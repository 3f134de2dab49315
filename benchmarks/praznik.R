# Times one praznik call: Rscript praznik.R FUNCTION FOLDER ROWS COLUMNS SIZE THREADS
# Reads FOLDER/input (int32 columns, then the labels). Writes seconds and answer to FOLDER/output.
suppressMessages(library(praznik))
arguments <- commandArgs(TRUE)
sizes <- as.integer(arguments[3:6])
cells <- readBin(file.path(arguments[2], "input"), "integer", sizes[1] * (sizes[2] + 1))
columns <- lapply(seq_len(sizes[2] + 1) - 1, function(j) {
  codes <- cells[j * sizes[1] + seq_len(sizes[1])] + 1L
  structure(codes, levels = as.character(seq_len(max(codes))), class = "factor")
})
y <- columns[[sizes[2] + 1]]
X <- list2DF(setNames(columns[seq_len(sizes[2])], seq_len(sizes[2])))

run <- switch(arguments[1],
  miScores = function() miScores(X, y, threads = sizes[4]),
  miMatrix = function() miMatrix(X, zeroDiag = FALSE, threads = sizes[4]),
  function() get(arguments[1])(X, y, k = sizes[3], threads = sizes[4])
)
times <- c()
while (length(times) < 2 || (length(times) < 30 && sum(times) < 0.3)) {
  start <- Sys.time()
  answer <- run()
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  if (times[1] > 1) break
}
numbers <- if (is.list(answer)) c(answer$selection - 1, answer$score / log(2)) else answer / log(2)
writeBin(c(min(times), as.numeric(numbers)), file.path(arguments[2], "output"))
