!rflang-module v1 162 8d13ff4e7110a35e
!kinds 4 4 8 4 4
!needs v1_library non_intrinsic efda0b6342faca08
SUBMODULE (v1_library) middle
  INTEGER, PARAMETER :: offset = 10 * margin
END SUBMODULE middle
