!rflang-module v1 187 566228a27982588e
!kinds 8 4 8 8 8
!needs v1_inner non_intrinsic 7549dd293396890d
!public-only
MODULE v1_wide
  USE, NON_INTRINSIC :: v1_inner
  INTEGER, PARAMETER :: larger = large + 1
END MODULE v1_wide
!rflang-module v1 93 7549dd293396890d
!kinds 8 4 8 8 8
MODULE v1_inner
  INTEGER, PARAMETER :: large = 2 ** 40
END MODULE v1_inner
