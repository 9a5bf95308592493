from c45py.core.machine cimport Int

cdef Int SLOT_SIZE, FIGURE_START, FIGURE_SIZE
