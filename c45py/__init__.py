"""C4.5 release 8's trees and rules, and the methods taught beside them."""

__version__ = "0.1.0"
