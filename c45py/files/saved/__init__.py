"""Release 8's binary files of trees and rules."""
