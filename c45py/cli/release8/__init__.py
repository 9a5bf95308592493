"""What `tree`, `rules` and `xval` share: release 8's way with options, and the order of its reports."""
