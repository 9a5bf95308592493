"""Release 8's binary files of trees and rules. They hold numbers and no names."""
