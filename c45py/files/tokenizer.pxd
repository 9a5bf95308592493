cimport cython

from c45py.core.machine cimport Bytes, Flag, Int, Text, Word

@cython.final
cdef class Tokenizer:
    cdef Text text
    cdef Bytes roles
    cdef Int size, line, width, separator
    cdef Flag wraps, wraps_last, multiline_quotes, skips_empty_rows, keeps_blank_lines, row_ended, met_stray_quote
    cdef Word first_stops, first_spread, second_stops, second_spread

    cdef Int start(self, Text text, Int size) noexcept
    cdef Int row_start(self, Int at) noexcept nogil
    cdef Int cell_end(self, Int start) noexcept nogil
    cdef Int number_end(self, Int start, Int at) noexcept nogil
    cdef Int next_cell(self, Int at, Int count) noexcept nogil
    cdef Int number_start(self, Int start) noexcept nogil
    cdef inline Int _role(self, Int at) noexcept nogil
    cdef inline Int _past_blanks(self, Int at) noexcept nogil
    cdef inline Int _next_stop(self, Int at) noexcept nogil
    cdef Int _past_line_end(self, Int at) noexcept nogil
    cdef Int _next_content(self, Int at) noexcept nogil
    cdef Int _past_escape(self, Int at) noexcept nogil
    cdef Int _quoted_end(self, Int start) noexcept nogil
    cdef Flag _holds_rows(self, Int start, Int stop) noexcept nogil
