# Rscript c50.R STEM tree|rules|boost LOG: runs C5.0 on STEM.names and STEM.data, and adds its seconds and megabytes to LOG.
# The engine is called directly, so that R's start and its data frames are not held against it.
arguments <- commandArgs(trailingOnly = TRUE)
invisible(loadNamespace("C50"))
contents <- function(path) readChar(path, file.size(path), useBytes = TRUE)
megabytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  as.numeric(gsub("\\D", "", line)) / 1024
}
names <- contents(paste0(arguments[1], ".names"))
data <- contents(paste0(arguments[1], ".data"))

invisible(gc())
cat("5", file = "/proc/self/clear_refs")  # forget the peak so far
before <- megabytes("VmRSS")
start <- Sys.time()
result <- .C(
  "C50", names, data, costs = "", subset = FALSE, rules = arguments[2] == "rules", bands = 0L,
  trials = if (arguments[2] == "boost") 10L else 1L,
  winnow = FALSE, sample = 0, seed = 0L, noGlobalPruning = 0L, CF = 0.25, minCases = 2L, fuzzyThreshold = FALSE,
  earlyStopping = FALSE, tree = "", rules = "", output = "", PACKAGE = "C50"
)
seconds <- as.numeric(Sys.time() - start, units = "secs")
stopifnot(grepl("Evaluation on training data", result$output))
# R and the package each copy the data's text, which the standalone program would read from its file.
copies <- 2 * nchar(data, "bytes") / 2^20
cat(seconds, max(0, megabytes("VmHWM") - before - copies), "\n", file = arguments[3], append = TRUE)
