!rflang-module v1 756 fe73d14332399d29
!kinds 4 4 8 4 4
MODULE v1_base
  USE, INTRINSIC :: iso_fortran_env, ONLY: int64, wp => real64
  IMPLICIT NONE
  CHARACTER(LEN=*), PARAMETER :: greeting = "it's ""v1"" ! & " // achar(9)
  INTEGER(KIND=int64), PARAMETER :: mask = int(Z'7fffffffff', int64), squares(0:3) = [0, 1, 2, 3] ** 2
  COMPLEX(KIND=wp), PARAMETER :: unit = (0.0_wp, 1.0_wp)
  ENUM, BIND(C)
    ENUMERATOR :: red = 2
    ENUMERATOR :: green
  END ENUM
  TYPE, ABSTRACT :: figure
    CHARACTER(LEN=:), ALLOCATABLE :: name
  CONTAINS
    PROCEDURE(measure), DEFERRED :: area
  END TYPE figure
  ABSTRACT INTERFACE
    PURE REAL(KIND=wp) FUNCTION measure(self)
      IMPORT :: figure, wp
      CLASS(figure), INTENT(IN) :: self
    END FUNCTION measure
  END INTERFACE
END MODULE v1_base
