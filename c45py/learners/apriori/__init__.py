"""What `c45py apriori` and `c45py.apriori` share: their options, and the way from any input to a result."""
