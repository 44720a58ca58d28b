!rflang-module v2 1027 0000000042c65ae0
!module 787 v1_base non_intrinsic 640f093d790d6d97 v2 beside
!kinds 4 4 8 4 4
!uses iso_fortran_env intrinsic 0000000000000000 int64 wp:real64
!: other greeting
CHARACTER(LEN=*), PARAMETER :: greeting = "it's ""v1"" ! & " // achar(9)
!: other mask squares
INTEGER(KIND=int64), PARAMETER :: mask = int(Z'7fffffffff', int64), squares(0:3) = [0, 1, 2, 3] ** 2
!: other unit
COMPLEX(KIND=wp), PARAMETER :: unit = (0.0_wp, 1.0_wp)
!: other red green
ENUM, BIND(C)
  ENUMERATOR :: red = 2
  ENUMERATOR :: green
END ENUM
!:? type figure
TYPE, ABSTRACT :: figure
  CHARACTER(LEN=:), ALLOCATABLE :: name
CONTAINS
  PROCEDURE(measure), DEFERRED :: area
END TYPE figure
!:? abstract measure self
ABSTRACT INTERFACE
  PURE REAL(KIND=wp) FUNCTION measure(self)
    IMPORT :: figure, wp
    CLASS(figure), INTENT(IN) :: self
  END FUNCTION measure
END INTERFACE
!exports 166
!public iso_fortran_env intrinsic 0000000000000000 int64 wp:real64
!public v1_base non_intrinsic 640f093d790d6d97 figure green greeting mask measure red squares unit
