"""Trees that predict a number, with a linear model at each leaf."""
