"""Tables: CSV, TSV and ARFF files, whose columns have names."""
