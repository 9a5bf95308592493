"""Version spaces, and rules learned by covering."""
