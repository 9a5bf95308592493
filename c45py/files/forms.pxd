cimport cython

from c45py.core.machine cimport Double, Flag, Int, IntTable, Text

@cython.final
cdef class FormReader:
    cdef Text text, months
    cdef IntTable forms
    cdef Int at, stop, count
    cdef Double number
    cdef Flag is_long

    cdef Flag read(self, Int column, Int start, Int stop) noexcept nogil
    cdef Flag _amount(self, Int column) noexcept nogil
    cdef Flag _figures(self, Int mark) noexcept nogil
    cdef inline Flag _take(self, Int character) noexcept nogil
    cdef Flag _take_wide(self, Int character) noexcept nogil
    cdef inline Flag _take_space(self) noexcept nogil
    cdef inline void _skip_spaces(self) noexcept nogil
    cdef inline Flag _take_minus(self) noexcept nogil
    cdef inline Int _digits(self, Int most) noexcept nogil
    cdef Flag _moment(self, Int column) noexcept nogil
    cdef Flag _date(self, Int column) noexcept nogil
    cdef inline Flag _skip_separators(self, Int column) noexcept nogil
    cdef Int _letters(self) noexcept nogil
    cdef Int _month(self) noexcept nogil
    cdef Flag _time(self, Int column) noexcept nogil
    cdef Int _zone(self) noexcept nogil
    cdef Flag _take_word(self, Int letters, Int count) noexcept nogil
