! RUN: %run_program -DFROM_COMMAND=7 '-DTWICE(x)=(2*(x))' -DGONE -UGONE
#include "Inputs/check.h"
#include "Inputs/check.h"
#define WP 8
#define FIVE 5 ! a comment that must not hide the rest of a line
#define JOIN(a, b) a ## b
#define OLD_JOIN(a, b) a/**/b
#define TEXT(x) #x
#define VALUE_TEXT(x) TEXT(x)
#define LARGEST(first, ...) max(first, first __VA_OPT__(,) __VA_ARGS__)
#define LONG(a, b) \
  a + /* a comment
  on two lines */ b
#define APPLY TWICE
#define SILENT !
program macros
  implicit none
  integer :: total1 = 3, self = 1
  character(30) :: text
#define self (self + 1)
  CHECK(FROM_COMMAND + TWICE(TWICE(1)) == 11)
  CHECK(FIVE + 1 == 6)
  CHECK(kind(1.0_WP) == 8)
  CHECK(kind(1._WP) == 8 .and. kind(1.e2_WP) == 8 .and. kind(1.e-2_WP) == 8)
  CHECK(JOIN(total, 1) + OLD_JOIN(total, 1) + JOIN(, total1) == 9)
  CHECK(TEXT(a  "b") == 'a "b"' .and. VALUE_TEXT(WP) == '8' .and. TEXT(WP) == 'W' // 'P')
  CHECK(LARGEST(1) + LARGEST(1, 4, 2) == 5)
  CHECK(LONG(1, 2) == 3 .and. APPLY(4) == 8)
  CHECK(self == 2)
  CHECK(sum(TWICE([1, 2])) == 6)
  CHECK(TWICE(1 + & ! Arguments may be continued.
    & 2) == 6)
  CHECK(__LINE__ == 33 .and. index(__FILE__, 'macros.F90') > 0)
  SILENT error stop 1
  /* C comments go, but // stays */ text = 'WP &
    &WP' // "/* WP */"
  CHECK(len_trim(text) == 13)
  write (text, 10) 1
10 format (*(i1)/*(i1))
#if defined GONE || !defined(WP) || UNKNOWN
#  error wrong branch
#elif WP * 2 == 0x10 && FIVE > 4
#  if 0
#    unknown directives and 'open quotes are skipped
#  else
  stop
#  endif
#else
#  error wrong branch
#endif
  error stop 2
end program
